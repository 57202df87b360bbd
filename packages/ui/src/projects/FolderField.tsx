import { FolderOpen, GitBranch } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { formatPath } from '../controls/format.ts';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { report } from '../controls/toasts.ts';
import { useQuery } from '../state/query.ts';
import { call, useShell } from '../state/shell.ts';
import { PathInput } from './PathInput.tsx';

interface FolderFieldProps {
  /** Offers this project's worktrees. */
  projectId?: string | undefined;
  value: string;
  onChange(value: string): void;
  label: string;
  autoFocus?: boolean;
  /** Enter was pressed, or the field was left. */
  onSettle?(): void;
}

export function FolderField({ projectId, value, onChange, label, autoFocus, onSettle }: FolderFieldProps) {
  const { data: worktrees = [] } = useQuery('project.worktrees', projectId ? { id: projectId } : null);
  async function browse() {
    const from = value.trim().replace(/^~/, () => useShell.getState().home) || undefined;
    const [folder] = await call('shell.pick', { kind: 'folder', from });
    if (folder) onChange(formatPath(folder));
    onSettle?.();
  }
  return (
    <div className="flex min-w-0 flex-wrap gap-1.5">
      <PathInput
        className="grow basis-36"
        aria-label={label}
        placeholder="~/path/to/a/folder"
        foldersOnly
        autoFocus={autoFocus}
        data-autofocus={autoFocus}
        value={value}
        onChange={onChange}
        onBlur={onSettle}
        onKeyDown={({ key }) => key === 'Enter' && onSettle?.()}
      />
      {worktrees.length > 1 && (
        <Menu align="end" trigger={<Button icon={GitBranch}>Worktree</Button>}>
          {worktrees.map(({ path, branch }) => (
            <MenuItem
              key={path}
              checked={formatPath(path) === formatPath(value)}
              hint={formatPath(path)}
              onSelect={() => onChange(formatPath(path))}
            >
              {branch ?? 'Detached'}
            </MenuItem>
          ))}
        </Menu>
      )}
      <Button icon={FolderOpen} onClick={() => browse().catch(report)}>
        Browse…
      </Button>
    </div>
  );
}
