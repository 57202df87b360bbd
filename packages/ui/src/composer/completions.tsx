import type { Thread } from '@preamble/contract';
import { type KeyboardEvent, useEffect, useEffectEvent, useId, useState } from 'react';
import { useQuery } from '../state/query.ts';
import { OWN_COMMANDS } from './own-commands.ts';

interface Completion {
  /** Takes the place of the word that is being typed. */
  word: string;
  description?: string;
}

const commandsLike = (typed: string, { commands }: Thread): Completion[] =>
  [...OWN_COMMANDS, ...commands.filter(({ name }) => OWN_COMMANDS.every((own) => own.name !== name))]
    .map(({ name, description }) => ({ word: `/${name}`, description, at: name.toLowerCase().indexOf(typed) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at || a.word.localeCompare(b.word));

/** Agents end a mention at the first space, unless it is quoted. After a folder, the quote stays open. */
const mentionOf = (path: string): Completion => ({
  word: /\s/.test(path) ? `@"${path}${path.endsWith('/') ? '' : '"'}` : `@${path}`,
});

const BEGUN = /(?<!\S)@"[^"\n]{0,500}$|(?:^\/|(?<!\S)@(?!"))\S{0,500}$/;

interface Writing {
  text: string;
  caret: number;
  /** Replaces the text from `start` up to the caret. */
  insert(start: number, word: string): void;
}

/** The list that opens over the message box, of commands at a leading slash and of files at an @, and its keys. */
export function useCompletions(thread: Thread, { text, caret, insert }: Writing) {
  const id = useId();
  const [cursor, setCursor] = useState({ text, index: 0, closed: false });
  const { index, closed } = cursor.text === text ? cursor : { index: 0, closed: false };
  const atWordEnd = !closed && !/\S/.test(text.charAt(caret));
  const typed = (atWordEnd && BEGUN.exec(text.slice(0, caret))?.[0]) || '';
  const paths = useQuery(
    'path.mentions',
    typed.startsWith('@') ? { typed: typed.replace(/^@"?/, ''), base: thread.folder } : null,
  );
  const options = typed.startsWith('/')
    ? commandsLike(typed.slice(1).toLowerCase(), thread)
    : (paths.data ?? []).map(mentionOf);
  const current = options[index];
  const complete = (word: string) => insert(caret - typed.length, word.endsWith('/') ? word : `${word} `);

  // A key that chose from the list of an earlier keystroke waits for the right one.
  const [chosenAt, setChosenAt] = useState<string>();
  const catchUp = useEffectEvent(() => {
    setChosenAt(undefined);
    if (current && chosenAt === text) queueMicrotask(() => complete(current.word));
  });
  useEffect(() => void (paths.loading || catchUp()), [paths.loading]);

  /** True if the key was the list's. */
  function takeKey({ key, shiftKey }: KeyboardEvent): boolean {
    if (shiftKey) return false;
    if (!current) {
      const early = key === 'Tab' && paths.loading;
      if (early) setChosenAt(text);
      return early;
    }
    const step = { ArrowDown: 1, ArrowUp: options.length - 1 }[key];
    if (step !== undefined) setCursor({ text, index: (index + step) % options.length, closed: false });
    else if (key === 'Escape') setCursor({ text, index: 0, closed: true });
    else if (key !== 'Tab' && (key !== 'Enter' || current.word === typed)) return false;
    else if (paths.loading) setChosenAt(text);
    else complete(current.word);
    return true;
  }

  const list = current && (
    <div
      id={id}
      role="listbox"
      aria-label="Completions"
      tabIndex={-1}
      className="absolute inset-x-0 bottom-full z-10 mb-2 max-h-[min(16rem,40vh)] scroll-py-1 overflow-y-auto rounded-lg border bg-raised p-1 shadow-float group-not-focus-within:hidden"
    >
      {options.map(({ word, description }, at) => (
        <div
          key={word}
          id={`${id}-${at}`}
          ref={at === index ? (option) => void option?.scrollIntoView({ block: 'nearest' }) : null}
          role="option"
          tabIndex={-1}
          aria-selected={at === index}
          onMouseDown={(event) => {
            event.preventDefault();
            complete(word);
          }}
          className="flex cursor-default gap-3 rounded-md px-2 py-1 hover:bg-fill aria-selected:bg-accent/10"
        >
          <span className="min-w-28 max-w-full shrink-0 font-medium wrap-anywhere">{word}</span>
          <span className="truncate text-muted">{description}</span>
        </div>
      ))}
    </div>
  );

  return { list, takeKey, aria: current && { 'aria-controls': id, 'aria-activedescendant': `${id}-${index}` } };
}
