import type { Thread } from '@preamble/contract';
import { Bookmark } from 'lucide-react';
import { type RefObject, useEffect, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { report } from '../controls/toasts.ts';
import { remember, scopesOf } from '../fields/remember.ts';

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
        {scopesOf(thread).map((scope) => (
          <MenuItem
            key={scope.owner}
            onSelect={() => {
              remember(scope, selected.text).catch(report);
              getSelection()?.empty();
              setSelected(null);
            }}
          >
            For {scope.name}
          </MenuItem>
        ))}
      </Menu>
    </div>
  );
}
