import type { Thread } from '@preamble/contract';
import { isBusy } from '@preamble/contract';
import { ArrowUp, ImagePlus, ListEnd, Square, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { IconButton } from '../controls/Button.tsx';
import { report } from '../controls/toasts.ts';
import { Picture } from '../log/Picture.tsx';
import { useNavigation } from '../state/navigation.ts';
import { sendMessage, stopThread } from '../threads/actions.ts';
import { attachFiles, IMAGE_TYPES } from './attach.ts';
import { ContextMeter } from './ContextMeter.tsx';
import { useCompletions } from './completions.tsx';
import { changeDraft, returnToDraft, useDraft } from './drafts.ts';
import { ModelMenu, ModeMenu } from './menus.tsx';
import { runOwnCommand } from './own-commands.ts';

interface ComposerProps {
  thread: Thread;
  onSend(): void;
  /** Page Up and Page Down are for the log. */
  onPage(by: 1 | -1): void;
}

export function Composer({ thread, onSend, onPage }: ComposerProps) {
  const draft = useDraft(thread);
  const box = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  const completions = useCompletions(thread, { text: draft.text, caret, insert });
  const picker = useRef<HTMLInputElement>(null);
  const visit = useNavigation((state) => state.visit);
  const busy = isBusy(thread);
  const empty = draft.text.trim() === '' && draft.images.length === 0;

  // biome-ignore lint/correctness/useExhaustiveDependencies: each visit to the thread starts in its message box
  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(-1, -1);
  }, [visit]);

  function insert(start: number, word: string) {
    box.current?.setSelectionRange(start, caret);
    // The only way to change the text that keeps the caret in place and can be undone.
    document.execCommand('insertText', false, word);
  }

  function send() {
    if (empty) return;
    // First, so that the agent need not wait for the window to draw.
    (runOwnCommand(thread.id, draft) ?? sendMessage(thread.id, draft)).catch((error) => {
      returnToDraft(thread, draft);
      report(error);
    });
    changeDraft(thread, () => ({ text: '', images: [] }));
    box.current?.focus();
    onSend();
  }

  async function recall() {
    const [first] = await (await import('../log/turn.ts')).lastTurn(thread.id);
    if (first?.kind === 'user') changeDraft(thread, ({ text }) => ({ text: text || first.text }));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (completions.takeKey(event)) return event.preventDefault();
    if (event.key === 'Escape' && busy) stopThread(thread.id);
    if (event.key === 'ArrowUp' && empty) recall().catch(report);
    if (event.key.startsWith('Page')) onPage(event.key === 'PageUp' ? -1 : 1);
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    send();
  }

  return (
    <section
      aria-label="Composer"
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        attachFiles(thread, event.dataTransfer.files);
      }}
      className="group relative shrink-0 rounded-xl border border-edge bg-raised shadow-card has-[textarea:focus]:border-accent/70"
    >
      {completions.list}
      {draft.images.length > 0 && (
        <ul aria-label="Attached images" className="flex flex-wrap gap-3 px-3 pt-3">
          {draft.images.map((image, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: an image is known only by its place
            <li key={index} className="relative">
              <Picture image={image} number={index + 1} className="size-14 object-cover" />
              <IconButton
                size="sm"
                variant="secondary"
                label={`Remove image ${index + 1}`}
                icon={X}
                className="absolute -top-2 -right-2"
                onClick={() => changeDraft(thread, ({ images }) => ({ images: images.toSpliced(index, 1) }))}
              />
            </li>
          ))}
        </ul>
      )}
      <textarea
        ref={box}
        data-home
        aria-label="Message"
        aria-autocomplete="list"
        {...completions.aria}
        placeholder={busy ? 'Queue a follow-up' : `Message ${thread.provider}; / for commands, @ for files`}
        value={draft.text}
        onChange={({ target }) => {
          changeDraft(thread, () => ({ text: target.value }));
          setCaret(target.selectionEnd);
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionEnd)}
        onKeyDown={onKeyDown}
        onPaste={(event) => {
          // Cells and slides are copied as text with a picture of it; the text is what was meant.
          if (event.clipboardData.files.length === 0 || event.clipboardData.types.includes('text/plain')) return;
          event.preventDefault();
          attachFiles(thread, event.clipboardData.files);
        }}
        className="field-sizing-content block max-h-[30vh] w-full resize-none px-3.5 pt-3 pb-2 text-base outline-none"
      />
      <div className="flex items-center gap-0.5 px-2 pb-2">
        <IconButton size="sm" label="Attach images" icon={ImagePlus} onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          hidden
          multiple
          type="file"
          accept={IMAGE_TYPES.join()}
          onChange={({ target }) => {
            attachFiles(thread, target.files ?? []);
            target.value = '';
          }}
        />
        <ModeMenu thread={thread} />
        <ModelMenu thread={thread} />
        <span className="ml-auto flex items-center gap-1.5">
          <ContextMeter thread={thread} />
          {busy && (
            <IconButton
              variant="secondary"
              label="Stop"
              icon={Square}
              className="*:size-3 *:fill-current"
              onClick={({ detail }) => {
                // It takes the place of Send, and a double click on that is no wish to stop.
                if (detail < 2) stopThread(thread.id);
                box.current?.focus();
              }}
            />
          )}
          {!(busy && empty) && (
            <IconButton
              variant="primary"
              label={busy ? 'Queue' : 'Send'}
              icon={busy ? ListEnd : ArrowUp}
              disabled={empty}
              onClick={send}
            />
          )}
        </span>
      </div>
    </section>
  );
}
