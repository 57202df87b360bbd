import type { Thread } from '@preamble/contract';
import { type KeyboardEvent, useId, useState } from 'react';
import { changeDraft } from './drafts.ts';

const COMPACT = { name: 'compact', description: 'Summarise the conversation to free up context' };

/** The list of commands that opens over the message box at a leading slash, and what the box needs to drive it. */
export function useSlashCommands(thread: Thread, text: string) {
  const id = useId();
  const [cursor, setCursor] = useState({ text, index: 0, closed: false });
  const { index, closed } = cursor.text === text ? cursor : { index: 0, closed: false };
  const typed = closed ? undefined : /^\/(\S*)$/.exec(text)?.[1]?.toLowerCase();
  const commands =
    typed === undefined
      ? []
      : [COMPACT, ...thread.commands.filter(({ name }) => name !== COMPACT.name)]
          .map((command) => ({ ...command, at: command.name.toLowerCase().indexOf(typed) }))
          .filter(({ at }) => at >= 0)
          .sort((a, b) => a.at - b.at || a.name.localeCompare(b.name));
  const current = commands[index];
  const complete = (name: string) => changeDraft(thread, () => ({ text: `/${name} ` }));

  /** True if the key was the list's. */
  function takeKey({ key, shiftKey }: KeyboardEvent): boolean {
    if (!current || shiftKey) return false;
    const step = { ArrowDown: 1, ArrowUp: commands.length - 1 }[key];
    if (step !== undefined) setCursor({ text, index: (index + step) % commands.length, closed: false });
    else if (key === 'Escape') setCursor({ text, index: 0, closed: true });
    else if (key === 'Tab' || (key === 'Enter' && current.name !== typed)) complete(current.name);
    else return false;
    return true;
  }

  const list = current && (
    <div
      id={id}
      role="listbox"
      aria-label="Slash commands"
      tabIndex={-1}
      className="absolute inset-x-0 bottom-full z-10 mb-2 max-h-[min(16rem,40vh)] scroll-py-1 overflow-y-auto rounded-lg border bg-raised p-1 shadow-float group-not-focus-within:hidden"
    >
      {commands.map(({ name, description }, at) => (
        <div
          key={name}
          id={`${id}-${at}`}
          ref={at === index ? (option) => void option?.scrollIntoView({ block: 'nearest' }) : null}
          role="option"
          tabIndex={-1}
          aria-selected={at === index}
          onMouseDown={(event) => {
            event.preventDefault();
            complete(name);
          }}
          className="flex cursor-default gap-3 rounded-md px-2 py-1 hover:bg-fill aria-selected:bg-accent/10"
        >
          <span className="min-w-28 shrink-0 font-medium">/{name}</span>
          <span className="truncate text-muted">{description}</span>
        </div>
      ))}
    </div>
  );

  return { list, takeKey, aria: current && { 'aria-controls': id, 'aria-activedescendant': `${id}-${index}` } };
}
