import { closestCenter, DndContext, type Modifier, PointerSensor, useSensor, useSensors } from '@dnd-kit/core';
import { SortableContext, verticalListSortingStrategy } from '@dnd-kit/sortable';
import type { Project } from '@preamble/contract';
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type DragEvent, useEffect, useId, useMemo, useRef, useState } from 'react';
import { report } from '../../controls/toasts.ts';
import { useDialog } from '../../state/navigation.ts';
import { bridge } from '../../state/shell.ts';
import { AddEntry, addFiles } from './AddEntry.tsx';
import { EntryRow, ROW_HEIGHT } from './EntryRow.tsx';
import { titleOf, useEntries } from './entries.ts';
import type { View } from './status.ts';

const MOST_UNSCROLLED = 12;
const DRAG = { activationConstraint: { distance: 4 } };
const VERTICAL: Modifier[] = [({ transform }) => ({ ...transform, x: 0 })];
const SILENT = () => undefined;
/** The list announces moves itself, by name and for the keyboard too. */
const ACCESSIBILITY = {
  screenReaderInstructions: { draggable: 'Move with the up and down arrows, Home or End.' },
  announcements: { onDragStart: SILENT, onDragOver: SILENT, onDragEnd: SILENT, onDragCancel: SILENT },
};

/** The global list, or that of the project `owner`. */
export function EntryList({ owner, view }: { owner: Project | undefined; view: View }) {
  const heading = useId();
  const { entries, update, move, remove } = useEntries(owner?.id ?? null);
  const ids = useMemo(() => entries.map(({ id }) => id), [entries]);
  const linked = useDialog('settings')?.entryId;
  const [shown, setShown] = useState(linked);
  const [focused, setFocused] = useState<string>();
  const [dropping, setDropping] = useState(false);
  const [announcement, announce] = useState('');
  const sensors = useSensors(useSensor(PointerSensor, DRAG));
  const scroller = useRef<HTMLDivElement>(null);

  const held = focused ? ids.indexOf(focused) : -1;
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    // The row that is being dragged or edited stays mounted when it scrolls away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), ...(held < 0 ? [] : [held])])].sort((a, b) => a - b),
  });
  const shownAt = shown ? ids.indexOf(shown) : -1;
  useEffect(() => {
    if (shownAt >= 0) rows.scrollToIndex(shownAt);
  }, [rows, shownAt]);

  function place(id: string, index: number) {
    const entry = entries[ids.indexOf(id)];
    if (!entry || !entries[index] || entries[index] === entry) return;
    move(id, index);
    setShown(id);
    announce(`${titleOf(entry)} is now ${index + 1} of ${entries.length}`);
  }

  function hover(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDropping(true);
  }

  function drop(event: DragEvent) {
    setDropping(false);
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    addFiles([...event.dataTransfer.files].map(bridge().pathOf), owner).then(setShown, report);
  }

  return (
    <section
      aria-labelledby={heading}
      className={clsx(
        'flex flex-col gap-2 rounded-lg',
        dropping && 'outline-dashed outline-2 outline-accent outline-offset-8',
      )}
      onDragOver={hover}
      onDragLeave={() => setDropping(false)}
      onDrop={drop}
    >
      <div className="flex items-baseline gap-2">
        <h3 id={heading} className="truncate font-medium">
          {owner ? `Only in ${owner.name}` : 'All projects'}
        </h3>
        <span className="truncate text-muted text-xs">
          {owner ? 'After the list above' : 'In this order; repository files go last'}
        </span>
      </div>
      <div
        ref={scroller}
        hidden={entries.length === 0}
        className={clsx('overflow-y-auto rounded-lg border', entries.length > MOST_UNSCROLLED && 'max-h-[56vh]')}
      >
        <DndContext
          sensors={sensors}
          modifiers={VERTICAL}
          collisionDetection={closestCenter}
          accessibility={ACCESSIBILITY}
          onDragEnd={({ active, over }) => over && place(String(active.id), ids.indexOf(String(over.id)))}
        >
          <SortableContext items={ids} strategy={verticalListSortingStrategy}>
            <ol className="relative overflow-hidden" style={{ height: rows.getTotalSize() - 1 }}>
              {rows.getVirtualItems().map(({ index }) => {
                const entry = entries[index];
                return (
                  entry && (
                    <EntryRow
                      key={entry.id}
                      entry={entry}
                      index={index}
                      count={entries.length}
                      view={view}
                      linked={entry.id === linked}
                      onFocus={() => setFocused(entry.id)}
                      onUpdate={(options) => update(entry.id, options)}
                      onMove={(to) => place(entry.id, to)}
                      onDelete={() => remove(entry)}
                    />
                  )
                );
              })}
            </ol>
          </SortableContext>
        </DndContext>
      </div>
      {entries.length === 0 && (
        <p className="rounded-lg border border-edge border-dashed px-4 py-3 text-muted">
          Drop files here, or type {owner ? 'a path from the repository’s root' : 'a path'} below.
        </p>
      )}
      <AddEntry
        owner={owner}
        base={view.project?.path}
        canDetect={!owner && !entries.some((entry) => 'detect' in entry)}
        onAdded={setShown}
      />
      <p role="status" className="sr-only">
        {announcement}
      </p>
    </section>
  );
}
