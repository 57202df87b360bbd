// Step 3: the thread's instructions and the memories, as drafts.
import type { AssembleRequest } from '../requests.ts';
import type { Part } from '../vocabulary.ts';
import type { Draft } from './draft.ts';
import type { Scope } from './scope.ts';

export const AGENT_MEMORY = 'Memory written by the agent';

export function fieldDrafts({ settings, thread }: AssembleRequest, { memory, providers }: Scope): Draft[] {
  const field = (source: string, kind: Part['kind'], text = '', reason = 'written by you'): Draft => ({
    part: { source, kind, origin: 'user', status: 'sent', bytes: Buffer.byteLength(text), reason },
    text,
    readers: providers,
    claim: 'field',
  });
  return [
    field('Thread instructions', 'instructions', thread?.instructions),
    field('Global memory', 'memory', settings.memory),
    field('Project memory', 'memory', memory),
    field('Thread memory', 'memory', thread?.memory),
    field(AGENT_MEMORY, 'memory', thread?.agentMemory, 'ranks below your rules'),
  ].filter(({ text }) => text.trim());
}
