import { Failure, LIMITS, utf8Bytes } from '@preamble/contract';
import type { UpdateMemory } from '../agents/adapter.ts';
import type { Context } from '../context.ts';
import { appendLines, writeField } from '../fields.ts';
import { getField } from '../store/fields.ts';
import { getThread } from '../store/threads.ts';

export function requireMemorySwitch({ db }: Context, threadId: string): void {
  if (!getThread(db, threadId).agentWritesMemory) {
    throw new Failure('forbidden', "The user has not let the agent write this thread's memory.");
  }
}

/** The `memory_update` tool. */
export function updateMemory(core: Context, threadId: string, { add, remove }: Parameters<UpdateMemory>[0]): string {
  requireMemorySwitch(core, threadId);
  const ref = { owner: threadId, name: 'memory' } as const;
  let { text } = getField(core.db, ref);
  if (remove) {
    const wholeLines = `\n${text}\n`.includes(`\n${remove}\n`);
    if (!text.includes(remove)) throw new Failure('invalid', `The memory does not hold that text. It reads:\n${text}`);
    text = wholeLines ? `\n${text}\n`.replace(`\n${remove}\n`, '\n').slice(1, -1) : text.replace(remove, '');
  }
  const saved = writeField(core, ref, { text: add ? appendLines(text, add) : text, author: 'agent' });
  return `Saved. The memory has ${LIMITS.field - utf8Bytes(saved.text)} bytes of room left.`;
}
