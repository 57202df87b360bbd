import type { Project } from '@preamble/contract';
import clsx from 'clsx';
import { useState, useTransition } from 'react';
import { Button } from '../controls/Button.tsx';
import { formatPath } from '../controls/format.ts';
import { report } from '../controls/toasts.ts';
import { Misses } from '../load-map/Misses.tsx';
import { foundIn, useProjectMap } from '../load-map/map.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { FilesFound } from './FilesFound.tsx';
import { FolderField } from './FolderField.tsx';

const FEET = { page: 'bottom-0 bg-canvas', dialog: '-bottom-4 bg-raised' };

interface AddProjectProps {
  initialFolder?: string | undefined;
  /** Of what scrolls around it: the buttons stay in sight at its foot. */
  surface: keyof typeof FEET;
  /** `folder` is the one that the user chose, which may lie below the project's root. */
  onAdded(project: Project, folder: string): unknown;
}

/** Asks for a folder, shows what is in it, and asks for trust. */
export function AddProject({ initialFolder = '', surface, onAdded }: AddProjectProps) {
  const [typed, setTyped] = useState(() => formatPath(initialFolder));
  const [settled, setSettled] = useState(true);
  // A map walks all that is below, so the folders on the way to a project, such as home, get none unasked.
  const onTheWay = !settled && /(^~|[/\\])$/.test(typed);
  const { map, error, loading } = useProjectMap(onTheWay ? '' : typed);
  const hint = onTheWay
    ? 'Go on, or press Enter to use this folder.'
    : 'A repository or any plain folder. Nothing is written to it.';
  const known = useSettings(({ projects }) => projects.find(({ path }) => path === map?.place.project));
  const [adding, startAdding] = useTransition();
  const add = (folder: string, trusted: boolean) =>
    startAdding(() =>
      call('project.add', { folder, trusted })
        .then((project) => void onAdded(project, folder))
        .catch(report),
    );

  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-col gap-1.5">
        <FolderField
          label="Project folder"
          autoFocus
          value={typed}
          onChange={(folder) => {
            setTyped(folder);
            setSettled(false);
          }}
          onSettle={() => setSettled(true)}
        />
        <p role="status" className="text-muted text-xs wrap-anywhere">
          {error ?? (map ? `Project: ${formatPath(map.place.project)}` : hint)}
          {known && ', which you have already added'}
        </p>
      </div>
      {map && (
        <>
          {foundIn(map).length > 0 && <Misses map={map} />}
          <FilesFound map={map} />
          <fieldset
            disabled={loading || adding}
            className={clsx('sticky -my-4 flex flex-wrap justify-end gap-2 py-4', FEET[surface])}
          >
            {known && !adding ? (
              <Button variant="primary" onClick={() => onAdded(known, map.place.folder)}>
                New thread in {known.name}
              </Button>
            ) : (
              <>
                <Button onClick={() => add(map.place.folder, false)}>Add without trust</Button>
                <Button variant="primary" onClick={() => add(map.place.folder, true)}>
                  Trust and add
                </Button>
              </>
            )}
          </fieldset>
        </>
      )}
    </div>
  );
}
