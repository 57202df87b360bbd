import type { LogBody, LogItem, ToolCall } from '@preamble/contract';
import type { AgentEvent } from '../agents/adapter.ts';
import type { Context } from '../context.ts';
import type { Redact } from './redact.ts';
import { bounded, cutShort, logItem, relogItem } from './work-log.ts';

const FLUSH_EVERY = 50;
/** A longer reply goes on in a new item, so that a flush stays cheap. */
const REPLY_ROOM = 128 * 1024;
const NEW_CALL: ToolCall = { action: 'other', title: 'Tool', state: 'running', input: '', output: '' };

/** What an agent says and does, as opposed to what it reports about its session. */
export type Utterance = Exclude<
  AgentEvent,
  { type: 'context' | 'offers' | 'conversation' | 'unprompted' | 'leftPlan' }
>;

interface Draft {
  body: LogBody;
  stored?: LogItem;
}

const runs = ({ body }: Draft) => body.kind === 'tool' && body.state === 'running';

function mergeCall(before: ToolCall, change: Partial<ToolCall>): ToolCall {
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  const call: ToolCall = { ...before, ...Object.fromEntries(given) };
  const edits = call.edits?.map((edit) => ({ ...edit, patch: bounded(edit.patch) }));
  return { ...call, title: call.title.slice(0, 1000), input: bounded(call.input), output: bounded(call.output), edits };
}

/** Turns an agent's events into items of the work log, writing those that stream a few times a second. */
export function openTranscript(core: Context, threadId: string, redact: Redact) {
  const drafts = new Map<string, Draft>();
  const dirty = new Set<Draft>();
  let timer: NodeJS.Timeout | undefined;

  function write(which: Iterable<Draft>, open: boolean) {
    const written = core.db.transaction(() =>
      [...which].map((draft) => {
        const body = redact(open ? draft.body : cutShort(draft.body));
        if (!draft.stored) return { draft, stored: logItem(core, threadId, body, { open }) };
        relogItem(core, { ...draft.stored, ...body }, { open });
        return { draft, stored: draft.stored };
      }),
    );
    for (const { draft, stored } of written) {
      draft.stored = stored;
      dirty.delete(draft);
    }
  }

  function stopTimer() {
    clearTimeout(timer);
    timer = undefined;
  }

  /** What cannot be written now, as on a full disk, stays in memory for the next try. */
  function flush() {
    stopTimer();
    try {
      write(dirty, true);
    } catch (error) {
      core.report(error);
    }
  }

  function draft(key: string, body: LogBody) {
    const held = Object.assign(drafts.get(key) ?? {}, { body });
    const isNew = !drafts.has(key);
    drafts.set(key, held);
    dirty.add(held);
    if (isNew) flush();
    else timer ??= setTimeout(flush, FLUSH_EVERY);
  }

  function stream(key: string, kind: 'assistant' | 'reasoning', delta: string) {
    for (let rest = delta; rest; ) {
      const held = drafts.get(key);
      const text = held && 'text' in held.body ? held.body.text : '';
      if (held && text.length >= REPLY_ROOM) {
        write([held], false);
        drafts.delete(key);
        continue;
      }
      // A character of two code units is not split.
      const end = REPLY_ROOM + Number((rest.codePointAt(REPLY_ROOM - 1) ?? 0) > 0xffff);
      draft(key, { kind, text: text + rest.slice(0, end) });
      rest = rest.slice(end);
    }
  }

  return {
    record(event: Utterance) {
      switch (event.type) {
        case 'text':
        case 'reasoning':
          return stream(`${event.type} ${event.id}`, event.type === 'text' ? 'assistant' : 'reasoning', event.delta);
        case 'tool': {
          const before = drafts.get(`tool ${event.id}`)?.body;
          const call = mergeCall(before?.kind === 'tool' ? before : NEW_CALL, event.call);
          return draft(`tool ${event.id}`, { ...call, kind: 'tool' });
        }
        case 'plan':
          return draft('plan', { kind: 'plan', steps: event.steps });
        case 'compacted':
          return void logItem(core, threadId, { kind: 'compaction' });
        case 'cleared':
          return void logItem(core, threadId, { kind: 'cleared' });
        default:
          return void logItem(core, threadId, redact({ kind: event.type, text: bounded(event.text) }));
      }
    },

    /** False if no such call is open. */
    markCall(id: string | undefined, mark: Pick<ToolCall, 'approval' | 'edits'>): boolean {
      const call = drafts.get(`tool ${id}`)?.body;
      if (call?.kind === 'tool')
        draft(`tool ${id}`, { ...mergeCall(call, mark), approval: mark.approval, kind: 'tool' });
      return call?.kind === 'tool';
    },

    toolRuns: () => drafts.values().some(runs),

    /** Closes the open items. A turn that ends well may leave commands running in the background. */
    finish({ background = false } = {}) {
      const over = [...drafts].filter(([, held]) => !(background && runs(held)));
      write(
        over.map(([, held]) => held),
        false,
      );
      for (const [key] of over) drafts.delete(key);
      if (dirty.size === 0) stopTimer();
    },
  };
}
