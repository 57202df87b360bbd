import type { ReactNode } from 'react';
import { report } from '../controls/toasts.ts';
import { useNavigation } from '../state/navigation.ts';
import { openPath } from '../state/open-path.ts';
import { call } from '../state/shell.ts';
import { useThreads } from '../state/threads.ts';
import { fileOf } from './file-link.ts';

/** Web links open in the system browser and the thread's files through the shell. Any other link is just its text. */
export function Link({ to, children }: { to: string; children: ReactNode }) {
  const web = /^(https?:\/\/|mailto:)/i.test(to);
  const folder = useThreads.getState().whole[useNavigation.getState().threadId ?? '']?.folder;
  const file = web || !folder ? undefined : fileOf(to, folder);
  if (!web && !file) return <span title={to}>{children}</span>;
  return (
    <a
      href={file?.path ?? to}
      title={file?.path ?? to}
      onAuxClick={(event) => event.preventDefault()}
      onClick={(event) => {
        event.preventDefault();
        if (file) openPath(file.path, file.line);
        else call('shell.openLink', { url: to }).catch(report);
      }}
    >
      {children}
    </a>
  );
}
