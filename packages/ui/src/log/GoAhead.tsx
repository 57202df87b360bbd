import type { PermissionMode } from '@preamble/contract';
import { Play } from 'lucide-react';
import { MODES } from '../composer/modes.ts';
import { Button } from '../controls/Button.tsx';
import { focusHome } from '../controls/focus.ts';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { report } from '../controls/toasts.ts';
import { call } from '../state/shell.ts';
import { sendMessage } from '../threads/actions.ts';

/** Takes a thread out of Plan and sets it to work, for a plan that came as a plain reply. */
export function GoAhead({ threadId }: { threadId: string }) {
  async function goAhead(mode: PermissionMode) {
    focusHome();
    await call('thread.update', { id: threadId, mode });
    await sendMessage(threadId, { text: 'Go ahead with the plan.', images: [] });
  }
  return (
    <Menu
      trigger={
        <Button size="sm" icon={Play}>
          Go ahead with the plan…
        </Button>
      }
    >
      {MODES.filter(({ mode }) => mode !== 'plan').map(({ mode, label, hint, icon }) => (
        <MenuItem key={mode} icon={icon} hint={hint} onSelect={() => goAhead(mode).catch(report)}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
