import type { FileEdit, PlanStep } from '@preamble/contract';
import type { AgentEvent } from '../adapter.ts';
import { describeItem } from './items.ts';
import type { Item, Notification } from './notifications.ts';

const STEP_STATES: Record<string, PlanStep['state']> = { inProgress: 'active', completed: 'done' };
/** While a command runs, only the end of its output is shown. The whole comes when it is done. */
const LIVE_OUTPUT = 16 * 1024;

export interface Translator {
  translate(notification: Notification): Iterable<AgentEvent>;
  /** A request to approve a patch names the item, and does not repeat its changes. */
  editsOf(itemId: string): FileEdit[] | undefined;
}

/** Turns Codex's notifications into events. Of a subagent, which has a thread of its own, only tool calls are shown. */
export function translator(threadId: string): Translator {
  const streamed = new Set<string>();
  const running = new Map<string, { output: string; edits: FileEdit[] | undefined }>();
  let retrying = false;

  function* fromTool(item: Item, finished: boolean): Iterable<AgentEvent> {
    const call = describeItem(item);
    if (!call) return;
    if (finished) running.delete(item.id);
    else running.set(item.id, { output: '', edits: call.edits });
    const outcome = item.status === 'failed' || item.status === 'declined' ? 'failed' : 'done';
    yield {
      type: 'tool',
      id: item.id,
      call: { input: '', output: '', ...call, state: finished ? outcome : 'running' },
    };
  }

  function* fromTools({ method, params }: Notification): Iterable<AgentEvent> {
    if (method === 'item/started') yield* fromTool(params.item, false);
    if (method === 'item/completed') yield* fromTool(params.item, true);
    if (method !== 'item/commandExecution/outputDelta') return;
    const call = running.get(params.itemId);
    if (!call) return;
    call.output = (call.output + params.delta).slice(-LIVE_OUTPUT);
    yield { type: 'tool', id: params.itemId, call: { output: call.output } };
  }

  function* fromConversation({ method, params }: Notification): Iterable<AgentEvent> {
    switch (method) {
      case 'item/agentMessage/delta':
      case 'item/plan/delta':
        streamed.add(params.itemId);
        return yield { type: 'text', id: params.itemId, delta: params.delta };
      case 'item/reasoning/summaryTextDelta':
      case 'item/reasoning/textDelta':
        return yield { type: 'reasoning', id: params.itemId, delta: params.delta };
      case 'item/reasoning/summaryPartAdded':
        if (params.summaryIndex) yield { type: 'reasoning', id: params.itemId, delta: '\n\n' };
        return;
      case 'item/completed': {
        const { type, id, text } = params.item;
        retrying = false;
        if (type === 'contextCompaction') yield { type: 'compacted' };
        if (!streamed.delete(id) && text) yield { type: 'text', id, delta: text };
        return;
      }
      case 'turn/plan/updated': {
        const steps = params.plan.map(({ step, status }) => ({ text: step, state: STEP_STATES[status] ?? 'pending' }));
        return yield { type: 'plan', steps };
      }
      case 'thread/tokenUsage/updated': {
        const { last, modelContextWindow: size } = params.tokenUsage;
        if (size) yield { type: 'context', used: last.totalTokens, size };
        return;
      }
      case 'error': {
        const cause = params.error.additionalDetails ?? params.error.message;
        if (params.willRetry && !retrying) yield { type: 'note', text: `Codex will try again: ${cause}` };
        retrying = params.willRetry;
      }
    }
  }

  return {
    *translate(notification) {
      yield* fromTools(notification);
      if (notification.params.threadId === threadId) yield* fromConversation(notification);
    },
    editsOf: (itemId) => running.get(itemId)?.edits,
  };
}
