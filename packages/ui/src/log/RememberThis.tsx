import type { Thread } from '@preamble/contract';
import { Bookmark } from 'lucide-react';
import { type RefObject, useEffect, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { report, toast } from '../controls/toasts.ts';
import { flushFields } from '../fields/flush.ts';
import { call } from '../state/shell.ts';

async function remember(owner: string, scope: string, text: string): Promise<void> {
  const field = { owner, name: 'memory' } as const;
  await flushFields();
  const before = await call('field.get', field);
  const after = await call('field.append', { ...field, text });
  toast(`Remembered for ${scope}`, {
    async undo() {
      const { saved } = await call('field.save', { ...field, text: before.text, base: after.revision });
      if (!saved) throw new Error('The memory has changed since. Remove the lines there.');
    },
  });
}

/** The text that is selected inside `box`, and a place for a button by its last line. */
function selectionIn(box: HTMLElement | null) {
  const selection = getSelection();
  const text = selection?.toString().trim();
  const range = text ? selection?.getRangeAt(0) : undefined;
  if (!box || !text || !range || !box.contains(range.startContainer)) return null;
  const frame = box.getBoundingClientRect();
  const { left, bottom } = range.getBoundingClientRect();
  const within = (value: number, most: number) => Math.max(8, Math.min(value, most));
  return {
    text,
    left: within(left - frame.left, frame.width - 150),
    top: within(bottom - frame.top + 6, frame.height - 32),
  };
}

export function RememberThis({ thread, within }: { thread: Thread; within: RefObject<HTMLElement | null> }) {
  const [selected, setSelected] = useState<ReturnType<typeof selectionIn>>(null);
  const [choosing, setChoosing] = useState(false);

  useEffect(() => {
    if (choosing) return;
    const listening = new AbortController();
    const { signal } = listening;
    const look = () => setSelected(selectionIn(within.current));
    for (const type of ['pointerup', 'keyup', 'scrollend'])
      document.addEventListener(type, look, { signal, capture: true });
    document.addEventListener('selectionchange', () => getSelection()?.isCollapsed && setSelected(null), { signal });
    return () => listening.abort();
  }, [within, choosing]);

  if (!selected) return null;
  const scopes = { 'this thread': thread.id, 'this project': thread.projectId, 'every project': 'global' };
  return (
    <div className="absolute z-10 rounded-md shadow-float" style={{ left: selected.left, top: selected.top }}>
      <Menu
        open={choosing}
        onOpenChange={setChoosing}
        trigger={
          <Button size="sm" icon={Bookmark}>
            Remember this
          </Button>
        }
      >
        {Object.entries(scopes).map(([scope, owner]) => (
          <MenuItem
            key={owner}
            onSelect={() => {
              remember(owner, scope, selected.text).catch(report);
              getSelection()?.empty();
              setSelected(null);
            }}
          >
            For {scope}
          </MenuItem>
        ))}
      </Menu>
    </div>
  );
}
