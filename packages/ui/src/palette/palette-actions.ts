import { isBusy } from '@preamble/contract';
import { Settings, SunMoon } from 'lucide-react';
import { MODES } from '../composer/modes.ts';
import { COMMANDS } from '../frame/commands.ts';
import { openDialog, useNavigation } from '../state/navigation.ts';
import { call } from '../state/shell.ts';
import { useThreads } from '../state/threads.ts';
import { type Action, threadActions, updateThread } from '../threads/actions.ts';

/** Whatever can be done just now. */
export function paletteActions(): (Action & { key?: string })[] {
  const { threadId } = useNavigation.getState();
  const thread = useThreads.getState().list.find(({ id }) => id === threadId);
  const { palette: _, stop, 'toggle-details': details, ...always } = COMMANDS;
  return [
    ...(thread && isBusy(thread) ? [stop] : []),
    ...Object.values(always),
    ...(thread
      ? [
          details,
          ...threadActions(thread)
            .flat()
            .map((action) => ({ ...action, label: `Thread: ${action.label}` })),
          ...MODES.map(({ mode, label, icon }) => ({
            label: `Permissions: ${label}`,
            icon,
            run: () => updateThread({ id: thread.id, mode }),
          })),
        ]
      : []),
    ...(['instructions', 'memory', 'providers', 'projects', 'general', 'data'] as const).map((section) => ({
      label: `Settings: ${section}`,
      icon: Settings,
      run: () => openDialog({ type: 'settings', section }),
    })),
    ...(['system', 'light', 'dark'] as const).map((theme) => ({
      label: `Theme: ${theme}`,
      icon: SunMoon,
      run: () => call('preferences.set', { theme }),
    })),
  ];
}
