import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { openDialog, selectThread, useNavigation } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { useThreads } from '../state/threads.ts';
import { deleteThread } from '../threads/actions.ts';
import { type Row, sidebarRows, useFolds } from './rows.ts';
import { rowId, TreeRow } from './TreeRow.tsx';

function activate(row: Row): void {
  if (row.type === 'thread') selectThread(row.key);
  else if (row.type === 'start') openDialog({ type: 'new-thread', projectId: row.project.id });
  else useFolds.setState({ [row.key]: !row.open });
}

/** One tab stop. The arrow keys move a cursor, which stays rendered however far the list is scrolled. */
export function ThreadTree() {
  const projects = useSettings((state) => state.projects);
  const threads = useThreads((state) => state.list);
  const openId = useNavigation((state) => state.threadId);
  const folds = useFolds();
  const rows = useMemo(() => sidebarRows(projects, threads, folds, openId), [projects, threads, folds, openId]);

  const tree = useRef<HTMLDivElement>(null);
  const [cursorKey, setCursorKey] = useState(openId);
  const [menuKey, setMenuKey] = useState<string | null>(null);
  const cursor = Math.max(
    0,
    rows.findIndex(({ key }) => key === cursorKey),
  );
  const current = rows[cursor];

  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => tree.current,
    estimateSize: () => 29,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), cursor])].sort((a, b) => a - b),
    overscan: 8,
    paddingEnd: 8,
    useFlushSync: false,
  });

  function moveTo(index: number) {
    const row = rows[index];
    if (!row) return;
    setCursorKey(row.key);
    list.scrollToIndex(index);
  }

  const follow = useEffectEvent((id: string | null) => moveTo(rows.findIndex(({ key }) => key === id)));
  useEffect(() => follow(openId), [openId]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== tree.current || !current) return;
    const fold = (open: boolean) => 'open' in current && useFolds.setState({ [current.key]: open });
    const remove = () => {
      if (current.type !== 'thread') return;
      moveTo(cursor + 1 < rows.length ? cursor + 1 : cursor - 1);
      deleteThread(current.thread);
    };
    const keys: Record<string, () => unknown> = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () => fold(true),
      ArrowLeft: () =>
        'open' in current && current.open
          ? fold(false)
          : moveTo(rows.findLastIndex(({ type }, index) => type === 'project' && index <= cursor)),
      Enter: () => activate(current),
      ' ': () => activate(current),
      F2: () => current.type === 'thread' && openDialog({ type: 'rename', threadId: current.key }),
      F10: () => event.shiftKey && setMenuKey(current.key),
      ContextMenu: () => setMenuKey(current.key),
      Delete: () => event.repeat || remove(),
      Backspace: () => event.metaKey && !event.repeat && remove(),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]?.();
  }

  return (
    <div
      ref={tree}
      role="tree"
      aria-label="Threads"
      aria-activedescendant={current && rowId(current)}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="group/tree min-h-0 flex-1 overflow-y-auto px-2 outline-none"
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          return (
            row && (
              <TreeRow
                key={row.key}
                row={row}
                top={start}
                selected={row.key === openId}
                underCursor={index === cursor}
                menuOpen={row.key === menuKey}
                onActivate={() => {
                  setCursorKey(row.key);
                  activate(row);
                }}
                onMenu={(open) => {
                  setCursorKey(row.key);
                  setMenuKey(open ? row.key : null);
                  // Unless the chosen action has taken the focus to a dialog.
                  if (!open && document.activeElement?.closest('[role=menu]')) tree.current?.focus();
                }}
              />
            )
          );
        })}
      </div>
    </div>
  );
}
