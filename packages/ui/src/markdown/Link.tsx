import type { ReactNode } from 'react';
import { report } from '../controls/toasts.ts';
import { useNavigation } from '../state/navigation.ts';
import { openPath } from '../state/open-path.ts';
import { call } from '../state/shell.ts';
import { useThreads } from '../state/threads.ts';

/** The file that a link names, without its line number, if it lies in the open thread's folder. */
function fileOf(link: string): string | undefined {
  const folder = useThreads.getState().whole[useNavigation.getState().threadId ?? '']?.folder;
  const path = link.replace(/(#.*|(:\d+)+)$/, '').replaceAll('%20', ' ');
  if (!folder || !path || path.split(/[/\\]/).includes('..')) return undefined;
  if (path.startsWith(`${folder}/`)) return path;
  return /^[/\\~]|:/.test(path) ? undefined : `${folder}/${path}`;
}

/** Web links open in the system browser and the thread's files through the shell. Any other link is just its text. */
export function Link({ to, children }: { to: string; children: ReactNode }) {
  const web = /^(https?:\/\/|mailto:)/i.test(to);
  const path = web ? undefined : fileOf(to);
  if (!web && !path) return <span title={to}>{children}</span>;
  return (
    <a
      href={path ?? to}
      title={path ?? to}
      onAuxClick={(event) => event.preventDefault()}
      onClick={(event) => {
        event.preventDefault();
        if (path) openPath(path, Number(/(?:#L|:)(\d{1,9})/.exec(to)?.[1]) || undefined);
        else call('shell.openLink', { url: to }).catch(report);
      }}
    >
      {children}
    </a>
  );
}
