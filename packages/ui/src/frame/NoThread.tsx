import { MessagesSquare } from 'lucide-react';
import { useEffect } from 'react';
import { Button } from '../controls/Button.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { focusHome } from '../controls/focus.ts';
import { shortcutLabel } from '../controls/keys.ts';
import { Shortcut } from '../controls/Shortcut.tsx';
import { COMMANDS } from './commands.ts';

export function NoThread() {
  const { label, key, run } = COMMANDS['new-thread'];
  // The thread that had the focus is gone.
  useEffect(() => void (document.activeElement === document.body && focusHome()), []);
  return (
    <>
      <h1 className="sr-only">Preamble</h1>
      <EmptyState
        icon={MessagesSquare}
        title="No thread is open"
        action={
          <Button variant="primary" data-home onClick={run}>
            {label} <Shortcut of={key} />
          </Button>
        }
      >
        Start one, or press {shortcutLabel(COMMANDS.palette.key)} to find any thread or command.
      </EmptyState>
    </>
  );
}
