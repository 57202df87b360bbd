import { useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import type { EntryRecord } from '@preamble/contract';
import clsx from 'clsx';
import { Ellipsis, GripVertical, TriangleAlert } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { Button, IconButton } from '../../controls/Button.tsx';
import { Chip } from '../../controls/Chip.tsx';
import { plural } from '../../controls/format.ts';
import { Menu, MenuItem, MenuSeparator } from '../../controls/Menu.tsx';
import { Switch } from '../../controls/Switch.tsx';
import { report } from '../../controls/toasts.ts';
import { baseName } from '../../payload/parts.ts';
import { openPath } from '../../state/open-path.ts';
import { call } from '../../state/shell.ts';
import { EntryTitle } from './EntryTitle.tsx';
import { type EntryOptions, titleOf } from './entries.ts';
import { Reach } from './Reach.tsx';
import { statusOf, type View } from './status.ts';

export const ROW_HEIGHT = 60;

interface EntryRowProps {
  entry: EntryRecord;
  index: number;
  count: number;
  view: View;
  /** The user came here from a note about this entry. */
  linked: boolean;
  onFocus(): void;
  onUpdate(options: EntryOptions): void;
  onMove(index: number): void;
  onDelete(): void;
}

export function EntryRow({ entry, index, count, view, linked, onFocus, onUpdate, onMove, onDelete }: EntryRowProps) {
  const { node, setNodeRef, attributes, listeners, transform, isDragging, isSorting } = useSortable({ id: entry.id });
  const title = titleOf(entry);
  const { text, trouble, file } = statusOf(entry, view);
  const { project } = view;
  const offHere = project !== undefined && entry.offIn.includes(project.id);
  const suggestion = 'file' in entry && trouble?.typed === entry.file ? trouble.suggestion : undefined;

  function press(event: KeyboardEvent) {
    const to = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: count - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    onMove(to);
  }

  function remove() {
    const neighbour = node.current?.nextElementSibling ?? node.current?.previousElementSibling;
    neighbour?.querySelector('button')?.focus();
    onDelete();
  }

  return (
    <li
      ref={setNodeRef}
      aria-label={title}
      aria-posinset={index + 1}
      aria-setsize={count}
      onFocus={onFocus}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT, transform: CSS.Translate.toString(transform) }}
      className={clsx(
        'absolute inset-x-0 grid grid-cols-[auto_auto_minmax(0,1fr)_auto] content-center items-center gap-x-1.5 border-b bg-raised px-1.5',
        isDragging ? 'z-10 shadow-float' : isSorting && 'transition-transform',
        linked && 'border-l-2 border-l-accent pl-1',
      )}
    >
      <IconButton
        {...attributes}
        {...listeners}
        size="sm"
        label={`Move ${title}`}
        title="Drag, or press the arrow keys"
        icon={GripVertical}
        className="cursor-grab touch-none"
        onKeyDown={press}
      />
      <Switch
        aria-label={`Send ${title}`}
        className="mr-1"
        checked={entry.enabled}
        onCheckedChange={(enabled) => onUpdate({ enabled })}
      />
      <div className="flex items-center gap-1.5 *:first:flex-1">
        <EntryTitle entry={entry} base={project?.path} dimmed={!entry.enabled || offHere} />
        {suggestion && (
          <Button
            size="sm"
            onClick={() => call('entry.update', { id: entry.id, source: { file: suggestion } }).catch(report)}
          >
            Use {baseName(suggestion)}
          </Button>
        )}
      </div>
      <Menu align="end" trigger={<IconButton size="sm" label={`More for ${title}`} icon={Ellipsis} />}>
        <MenuItem
          checked={entry.required}
          hint="No session starts without it"
          onSelect={() => onUpdate({ required: !entry.required })}
        >
          Required
        </MenuItem>
        {project && entry.projectId === null && (
          <MenuItem
            checked={offHere}
            hint="Other projects still get it"
            onSelect={() =>
              onUpdate({
                offIn: offHere ? entry.offIn.filter((id) => id !== project.id) : [...entry.offIn, project.id],
              })
            }
          >
            Off in {project.name}
          </MenuItem>
        )}
        <MenuSeparator />
        {file && <MenuItem onSelect={() => openPath(file)}>Open in your editor</MenuItem>}
        <MenuItem disabled={index === 0} onSelect={() => onMove(0)}>
          Move to top
        </MenuItem>
        <MenuItem disabled={index === count - 1} onSelect={() => onMove(count - 1)}>
          Move to bottom
        </MenuItem>
        <MenuItem danger onSelect={remove}>
          Remove from the list
        </MenuItem>
      </Menu>
      <div className="col-span-2 col-start-3 flex items-center gap-1.5 pl-1.5">
        <Reach filters={entry.for} onChange={(filters) => onUpdate({ for: filters })} />
        {entry.required && <Chip>Required</Chip>}
        {!offHere && entry.offIn.length > 0 && <Chip>Off in {plural(entry.offIn.length, 'project')}</Chip>}
        {trouble && <TriangleAlert className="ml-0.5 text-warning" />}
        <span title={text} className={clsx('truncate text-xs', trouble ? 'text-warning' : 'text-muted')}>
          {text}
        </span>
      </div>
    </li>
  );
}
