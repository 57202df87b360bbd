import type { LogItem } from '@preamble/contract';
import { TriangleAlert } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { report } from '../controls/toasts.ts';
import { openDialog } from '../state/navigation.ts';
import { openPath } from '../state/open-path.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { useThreads } from '../state/threads.ts';
import { baseName, nameOf } from './parts.ts';

export function SkippedNote({ item: { part, threadId } }: { item: LogItem & { kind: 'skipped' } }) {
  const projectId = useThreads(({ whole }) => whole[threadId ?? '']?.projectId);
  const entry = useSettings(({ entries }) => entries.find(({ id }) => id === part.entryId));
  const file = entry && 'file' in entry ? entry.file : undefined;
  const { typed = nameOf(part), suggestion, importedBy } = part;
  const untrusted = useSettings(({ projects }) =>
    projects.find(({ id, trusted }) => id === projectId && !trusted && part.origin === 'repository'),
  );
  const mended = suggestion !== undefined && file === suggestion;
  return (
    <div className="flex gap-2 py-1 text-muted">
      <TriangleAlert className="mt-0.75 text-warning" />
      <div className="flex min-w-0 flex-col gap-1 wrap-anywhere">
        <p>
          {part.status === 'sent' ? 'Sent' : 'Skipped'} <span className="text-ink">{typed}</span>
          {typed !== nameOf(part) && ` (${nameOf(part)})`}
          {importedBy && `, imported by ${baseName(importedBy)}`}: {part.reason}
        </p>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          {mended && `The entry now names ${baseName(suggestion)}.`}
          {suggestion && !mended && `Did you mean ${baseName(suggestion)}?`}
          {entry && suggestion && file === typed && (
            <Button
              size="sm"
              onClick={() => call('entry.update', { id: entry.id, source: { file: suggestion } }).catch(report)}
            >
              Use {baseName(suggestion)}
            </Button>
          )}
          {importedBy && (
            <Button size="sm" onClick={() => openPath(importedBy)}>
              Open {baseName(importedBy)}
            </Button>
          )}
          {untrusted && (
            <Button
              size="sm"
              onClick={() => openDialog({ type: 'settings', section: 'projects', projectId: untrusted.id })}
            >
              Review trust
            </Button>
          )}
          {!untrusted && !mended && !importedBy && (
            <Button
              size="sm"
              onClick={() => openDialog({ type: 'settings', section: 'instructions', entryId: part.entryId })}
            >
              Fix in settings
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
