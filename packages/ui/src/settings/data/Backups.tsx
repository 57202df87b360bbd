import { useState } from 'react';
import { Button } from '../../controls/Button.tsx';
import { Confirm } from '../../controls/Confirm.tsx';
import { formatBytes, formatPath, formatTime } from '../../controls/format.ts';
import { useQuery } from '../../state/query.ts';
import { call, useShell } from '../../state/shell.ts';

export function Backups() {
  const { data: backups, error } = useQuery('backup.list', {});
  const dataFolder = useShell(({ dataFolder }) => dataFolder);
  const [chosen, setChosen] = useState<{ name: string; at: number }>();
  return (
    <div className="flex flex-col gap-2">
      <div>
        <h3 className="font-medium text-base">Backups</h3>
        <p className="text-muted wrap-anywhere">
          Settings and threads are backed up daily and before each upgrade, in {formatPath(dataFolder)}.
        </p>
      </div>
      {backups?.length ? (
        <ul aria-label="Backups" className="divide-y rounded-lg border">
          {backups.map((backup) => (
            <li key={backup.name} className="flex items-center gap-3 px-4 py-2">
              <span className="font-medium">{formatTime(backup.at)}</span>
              <span className="min-w-0 flex-1 truncate text-muted">{backup.name}</span>
              <span className="text-muted text-xs tabular-nums">{formatBytes(backup.bytes)}</span>
              <Button size="sm" aria-label={`Restore ${backup.name}`} onClick={() => setChosen(backup)}>
                Restore…
              </Button>
            </li>
          ))}
        </ul>
      ) : (
        <p className="rounded-lg border border-dashed px-4 py-3 text-muted">
          {error ?? (backups ? 'No backup yet. To keep a copy of your settings now, export them.' : 'Looking…')}
        </p>
      )}
      {chosen && (
        <Confirm
          title={`Go back to the backup of ${formatTime(chosen.at)}?`}
          action="Restore and restart"
          danger
          onConfirm={() => call('shell.restoreBackup', { name: chosen.name })}
          onClose={() => setChosen(undefined)}
        >
          Preamble stops every running turn and restarts with the settings and threads of that time. The present
          database is kept aside, not deleted.
        </Confirm>
      )}
    </div>
  );
}
