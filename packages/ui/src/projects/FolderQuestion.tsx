import clsx from 'clsx';
import { type ReactNode, useState, useTransition } from 'react';
import { Button } from '../controls/Button.tsx';
import { formatPath, withShortPaths } from '../controls/format.ts';
import { report } from '../controls/toasts.ts';
import { Misses } from '../load-map/Misses.tsx';
import { foundIn, type ProjectMap, useProjectMap } from '../load-map/map.ts';
import { FilesFound } from './FilesFound.tsx';
import { FolderField } from './FolderField.tsx';

const FEET = { page: 'bottom-0 bg-canvas', dialog: '-bottom-4 bg-raised' };

export interface FolderQuestionProps {
  initialFolder?: string | undefined;
  /** Of what scrolls around it: the buttons stay in sight at its foot. */
  surface: keyof typeof FEET;
  verb: 'Add' | 'Move';
  /** `folder` is the one that the user chose, which may lie below the project's root. */
  onAnswer(folder: string, trusted: boolean): Promise<unknown>;
  /** What to offer in place of the question, for a folder that needs none. */
  instead?(place: ProjectMap['place']): ReactNode;
}

/** Asks for a project's folder, shows what is in it, and asks for trust. */
export function FolderQuestion({ initialFolder = '', surface, verb, onAnswer, instead }: FolderQuestionProps) {
  const [typed, setTyped] = useState(() => formatPath(initialFolder));
  const [settled, setSettled] = useState(true);
  // A map walks all that is below, so the folders on the way to a project, such as home, get none unasked.
  const onTheWay = !settled && /(^~|[/\\])$/.test(typed);
  const { map, error, loading } = useProjectMap(onTheWay ? '' : typed);
  const hint = onTheWay
    ? 'Go on, or press Enter to use this folder.'
    : 'A repository or any plain folder. Nothing is written to it.';
  const [busy, start] = useTransition();
  const answer = (folder: string, trusted: boolean) =>
    start(async () => void (await onAnswer(folder, trusted).catch(report)));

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
          {withShortPaths(error ?? (map ? `Project: ${formatPath(map.place.project)}` : hint))}
        </p>
      </div>
      {map && (
        <>
          {foundIn(map).length > 0 && <Misses map={map} />}
          <FilesFound map={map} />
          <fieldset
            disabled={loading || busy}
            className={clsx(
              'sticky low:static -my-4 flex flex-wrap items-center justify-end gap-2 py-4',
              FEET[surface],
            )}
          >
            {(!busy && instead?.(map.place)) || (
              <>
                {/* The list of files may be out of sight. */}
                {map.settings.length > 0 && (
                  <span className="mr-auto text-warning text-xs">Its settings can run commands</span>
                )}
                <Button onClick={() => answer(map.place.folder, false)}>{verb} without trust</Button>
                <Button variant="primary" onClick={() => answer(map.place.folder, true)}>
                  Trust and {verb.toLowerCase()}
                </Button>
              </>
            )}
          </fieldset>
        </>
      )}
    </div>
  );
}
