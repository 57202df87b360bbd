import type { AppEvent, Bridge } from '@preamble/contract';
import { createRoot } from 'react-dom/client';
import { Boundary } from '../controls/Boundary.tsx';
import { report } from '../controls/toasts.ts';
import { selectThread, useNavigation } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { bridge, call, connect, useShell } from '../state/shell.ts';
import { dropThread, putThread, useThreads } from '../state/threads.ts';
import { revealFolder } from '../threads/actions.ts';
import { App } from './App.tsx';
import { hearAreaKey } from './areas.ts';
import { Crash } from './Crash.tsx';
import { COMMANDS, hearShortcut } from './commands.ts';

function hear(event: AppEvent): void {
  switch (event.type) {
    case 'settings':
      useSettings.setState(event.settings);
      break;
    case 'thread':
      putThread(event.thread);
      break;
    case 'thread-deleted':
      if (useNavigation.getState().threadId === event.id) useNavigation.setState({ threadId: null });
      dropThread(event.id);
      break;
    case 'trouble':
      report(event.message);
      break;
    case 'menu':
      COMMANDS[event.command].run();
      break;
    case 'reveal':
      if ('threadId' in event.target) selectThread(event.target.threadId);
      else revealFolder(event.target.folder).catch(report);
      break;
  }
}

async function load(): Promise<void> {
  const { threadId } = useNavigation.getState();
  // What the open thread needs is asked for now, not one render after another.
  if (threadId) void import('../log/Page.tsx');
  const [, list, , thread] = await Promise.all([
    call('settings.get', {}).then((settings) => useSettings.setState(settings)),
    call('thread.list', {}),
    call('shell.ready', {}).then((machine) => useShell.setState(machine)),
    threadId ? call('thread.get', { id: threadId }).catch(() => null) : null,
  ]);
  useThreads.setState(({ whole }) => ({ list, whole: thread ? { [thread.id]: thread, ...whole } : whole }));
  if (!thread && useNavigation.getState().threadId === threadId) useNavigation.setState({ threadId: null });
}

export function mount(element: HTMLElement, to: Bridge): void {
  connect(to);
  bridge().subscribe(hear);
  window.addEventListener('keydown', hearShortcut);
  window.addEventListener('keydown', hearAreaKey);
  const root = createRoot(element);
  const crash = (error: unknown) => (
    <Crash
      error={error}
      onRetry={() => {
        selectThread(null);
        root.render(null);
        start();
      }}
    />
  );
  const start = () =>
    load().then(
      () =>
        root.render(
          <Boundary fallback={crash}>
            <App />
          </Boundary>,
        ),
      (error) => root.render(crash(error)),
    );
  start();
}
