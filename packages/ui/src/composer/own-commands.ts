import type { Message } from '@preamble/contract';
import { openDialog } from '../state/navigation.ts';
import { call } from '../state/shell.ts';
import { compactThread } from '../threads/actions.ts';

interface OwnCommand {
  name: string;
  description: string;
  /** Undefined leaves the command to the agent. */
  run(threadId: string, rest: string): Promise<unknown> | undefined;
}

/** Left to the agent, these would change what the window shows without its knowing. */
export const OWN_COMMANDS: OwnCommand[] = [
  {
    name: 'compact',
    description: 'Summarise the conversation to free up context',
    run: (id, focus) => (focus ? undefined : compactThread(id)),
  },
  {
    name: 'model',
    description: 'Use another model in this thread',
    run: async (id, model) =>
      model ? call('thread.update', { id, model }) : openDialog({ type: 'model', threadId: id }),
  },
  {
    name: 'rename',
    description: 'Give this thread another title',
    run: async (id, title) =>
      title ? call('thread.update', { id, title }) : openDialog({ type: 'rename', threadId: id }),
  },
];

export function runOwnCommand(threadId: string, { text, images }: Message): Promise<unknown> | undefined {
  const [, name, rest = ''] = /^\/(\w+)(?: +(.*))?$/.exec(text.trim()) ?? [];
  return images.length === 0 ? OWN_COMMANDS.find((own) => own.name === name)?.run(threadId, rest) : undefined;
}
