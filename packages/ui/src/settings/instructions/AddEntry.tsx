import type { EntrySource, Project } from '@preamble/contract';
import { FolderOpen, Radar, Type } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../controls/Button.tsx';
import { formatPath } from '../../controls/format.ts';
import { report } from '../../controls/toasts.ts';
import { pathInside } from '../../payload/parts.ts';
import { PathInput } from '../../projects/PathInput.tsx';
import { call } from '../../state/shell.ts';
import { TextEntryDialog } from './TextEntryDialog.tsx';

const addEntry = async (source: EntrySource, owner: Project | undefined): Promise<string> =>
  (await call('entry.add', { projectId: owner?.id ?? null, source })).id;

/** A project's own files are kept relative, so that each worktree gives its own copy. Returns the last id. */
export async function addFiles(paths: string[], owner: Project | undefined): Promise<string | undefined> {
  let id: string | undefined;
  for (const path of paths)
    id = await addEntry({ file: (owner && pathInside(path, owner.path)) ?? formatPath(path) }, owner);
  return id;
}

interface AddEntryProps {
  owner: Project | undefined;
  base: string | undefined;
  canDetect: boolean;
  onAdded(id: string | undefined): void;
}

export function AddEntry({ owner, base, canDetect, onAdded }: AddEntryProps) {
  const [typed, setTyped] = useState('');
  const [writing, setWriting] = useState(false);
  const add = (source: EntrySource) => addEntry(source, owner).then(onAdded);
  const browse = async () =>
    onAdded(await addFiles(await call('shell.pick', { kind: 'files', from: owner?.path }), owner));

  function addTyped() {
    const file = typed.trim();
    if (!file) return;
    setTyped('');
    add({ file }).catch((error) => {
      setTyped(file);
      report(error);
    });
  }

  return (
    <div className="flex flex-wrap gap-1.5">
      <div className="flex grow basis-32 gap-1.5">
        <PathInput
          aria-label="Add a file or glob"
          placeholder={owner ? 'Add a file, such as docs/agents/*.md' : 'Add a file, such as ~/rules/style.md'}
          base={base}
          value={typed}
          onChange={setTyped}
          onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && addTyped()}
        />
        {typed.trim() && (
          <Button variant="primary" onClick={addTyped}>
            Add
          </Button>
        )}
      </div>
      <Button icon={FolderOpen} onClick={() => browse().catch(report)}>
        Browse…
      </Button>
      <Button icon={Type} onClick={() => setWriting(true)}>
        Text…
      </Button>
      {canDetect && (
        <Button icon={Radar} onClick={() => add({ detect: true }).catch(report)}>
          Auto-detect
        </Button>
      )}
      {writing && (
        <TextEntryDialog
          draftKey={owner?.id ?? 'global'}
          initial=""
          onSave={(text) => add({ text })}
          onClose={() => setWriting(false)}
        />
      )}
    </div>
  );
}
