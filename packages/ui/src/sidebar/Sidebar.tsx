import type { MenuCommand } from '@preamble/contract';
import { Shortcut } from '../controls/Shortcut.tsx';
import { COMMANDS } from '../frame/commands.ts';
import { useSettings } from '../state/settings.ts';
import { ThreadTree } from './ThreadTree.tsx';

export function Sidebar() {
  const hasProject = useSettings(({ projects }) => projects.length > 0);
  return (
    <nav aria-label="Projects and threads" className="flex h-full flex-col bg-panel">
      <div className="p-2">
        <CommandButton name="new-thread" />
        <CommandButton name="search" />
      </div>
      {hasProject ? (
        <ThreadTree />
      ) : (
        <p className="flex-1 px-4 py-2 text-muted">Add a project to start a thread in it.</p>
      )}
      <div className="border-t p-2">
        <CommandButton name="add-project" />
        <CommandButton name="settings" />
      </div>
    </nav>
  );
}

function CommandButton({ name }: { name: MenuCommand }) {
  const { label, icon: Icon, key, run } = COMMANDS[name];
  return (
    <button
      type="button"
      onClick={run}
      className="group flex h-7 w-full items-center gap-2 rounded-md px-2 hover:bg-fill"
    >
      <Icon className="text-muted" />
      {label}
      <Shortcut of={key} className="invisible ml-auto text-muted group-hover:visible group-focus-visible:visible" />
    </button>
  );
}
