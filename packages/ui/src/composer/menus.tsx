import type { Thread } from '@preamble/contract';
import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../controls/Menu.tsx';
import { report } from '../controls/toasts.ts';
import { openDialog } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { updateThread } from '../threads/actions.ts';
import { MODES } from './modes.ts';

export function ModeMenu({ thread }: { thread: Thread }) {
  const current = MODES.find(({ mode }) => mode === thread.mode);
  return (
    <Menu
      trigger={
        <Button variant="ghost" size="sm" aria-label={`Permissions: ${current?.label}`}>
          <span className={clsx('flex items-center gap-1.5', thread.mode === 'full' && 'text-warning')}>
            {current && <current.icon />}
            {current?.label}
          </span>
        </Button>
      }
    >
      {MODES.map(({ mode, label, hint, icon }) => (
        <MenuItem
          key={mode}
          icon={icon}
          hint={hint}
          checked={mode === thread.mode}
          onSelect={() => updateThread({ id: thread.id, mode })}
        >
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function ModelMenu({ thread }: { thread: Thread }) {
  const standard = useSettings(({ providers }) => providers.find(({ id }) => id === thread.provider)?.model);
  const label =
    thread.models.find(({ id }) => id === thread.model)?.name ?? thread.model ?? (standard || 'Default model');
  const choose = (model: string | null) => () => updateThread({ id: thread.id, model });
  return (
    <Menu
      onOpenChange={(open) =>
        open && thread.models.length === 0 && call('thread.prepare', { id: thread.id }).catch(report)
      }
      trigger={
        <Button variant="ghost" size="sm" aria-label={`Model: ${label}`}>
          <span className="max-w-[20vw] truncate">{label}</span>
          <ChevronDown className="-ml-0.5 size-3" />
        </Button>
      }
    >
      <MenuItem hint={standard} checked={thread.model === null} onSelect={choose(null)}>
        Provider’s default
      </MenuItem>
      {thread.models.map(({ id, name }) => (
        <MenuItem key={id} checked={id === thread.model} onSelect={choose(id)}>
          {name}
        </MenuItem>
      ))}
      {thread.models.length === 0 && (
        <MenuItem disabled onSelect={() => {}}>
          More show once {thread.provider} has started
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem onSelect={() => openDialog({ type: 'model', threadId: thread.id })}>Another model…</MenuItem>
    </Menu>
  );
}
