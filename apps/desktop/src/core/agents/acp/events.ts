import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { AgentEvent } from '../adapter.ts';
import { planSteps } from './plan.ts';
import type { Profile } from './profile.ts';
import { actionOf, inputOf, merged, rowOf } from './tools.ts';

/** Turns the updates that answer one prompt into events. */
export interface Reader {
  read(update: SessionUpdate): void;
  /** Takes in what a request for permission tells of a call, and gives all that is known of it. */
  describe(call: ToolCallUpdate): ToolCallUpdate;
  /** The error that the agent ended with, if it put one in place of a reply. */
  failure(): string | undefined;
}

export function readUpdates(emit: (event: AgentEvent) => void, noticeIn: Profile['noticeIn']): Reader {
  const calls = new Map<string, ToolCallUpdate>();
  const subagents = new Set<string>();
  /** The reply or thought that is streaming. Most agents give these no id. */
  let stream: { key: string; id: string } | null = null;
  /** It is an error only if nothing follows; else the model happened to say it. */
  let held: { chunk: string; text: string } | null = null;

  function say(type: 'text' | 'reasoning', delta: string, messageId?: string | null) {
    const key = `${type} ${messageId ?? ''}`;
    if (stream?.key !== key) stream = { key, id: crypto.randomUUID() };
    emit({ type, id: stream.id, delta });
  }

  function release() {
    if (held) say('text', held.chunk);
    held = null;
  }

  function reply(chunk: string, messageId?: string | null) {
    release();
    const notice = noticeIn?.(chunk);
    if (notice?.kind === 'error') held = { chunk, text: notice.text };
    else if (!notice || stream) say('text', chunk, messageId);
    else if (notice.text) emit({ type: 'note', text: notice.text });
  }

  function tool(update: ToolCallUpdate) {
    release();
    const id = update.toolCallId;
    if (!calls.has(id)) stream = null;
    const call = merged(calls.get(id), update);
    calls.set(id, call);
    const row = rowOf(call, update);
    const { todos } = inputOf(call);
    if (actionOf(call) === 'agent' && row.state === 'running') subagents.add(id);
    else subagents.delete(id);
    emit({ type: 'tool', id, call: row });
    if (todos && update.status === 'completed') emit({ type: 'plan', steps: planSteps(todos) });
  }

  return {
    read(update) {
      switch (update.sessionUpdate) {
        case 'agent_message_chunk':
        case 'agent_thought_chunk':
          // Copilot streams a subagent's words and its use of context as if they were the thread's.
          if (update.content.type !== 'text' || subagents.size) return;
          if (update.sessionUpdate === 'agent_message_chunk') return reply(update.content.text, update.messageId);
          return say('reasoning', update.content.text, update.messageId);
        case 'usage_update':
          // OpenCode reports 0 after a failed request.
          if (update.used && !subagents.size) emit({ type: 'context', used: update.used, size: update.size });
          return;
        case 'tool_call':
        case 'tool_call_update':
          return tool(update);
        case 'plan':
          return emit({ type: 'plan', steps: planSteps(update.entries) });
        case 'compaction_update':
          if (update.status === 'completed') emit({ type: 'compacted' });
          if (update.status === 'failed') emit({ type: 'error', text: `Compaction failed. ${update.error ?? ''}` });
          return;
        case 'notice': {
          const text = [update.title, update.description].filter(Boolean).join('\n');
          return emit({ type: update.severity === 'error' ? 'error' : 'note', text });
        }
        default:
      }
    },

    describe(request) {
      const known = calls.get(request.toolCallId);
      const call = merged(known, request);
      // OpenCode shows the diff of a new file nowhere else.
      if (known && request.content?.some(({ type }) => type === 'diff')) {
        tool({ toolCallId: request.toolCallId, content: request.content });
      }
      return call;
    },

    failure: () => held?.text,
  };
}
