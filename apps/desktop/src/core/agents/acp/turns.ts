import type { ContentBlock, StopReason } from '@agentclientprotocol/sdk';
import type { Message } from '@preamble/contract';
import type { AgentEvent, Delivery, Session } from '../adapter.ts';
import { trackTurns } from '../turns.ts';
import type { Bookmark } from './conversation.ts';
import type { Launched } from './launch.ts';
import { trackPrefix } from './prefix.ts';
import type { Profile } from './profile.ts';

const COMMAND = /^\/[\w:.-]+(\s|$)/;
const COMPACT = /^\/compact(\s|$)/;
/** Few agents announce a compaction. Nothing else shrinks a context to this share of what it was. */
const SHRUNK = 0.75;

const ACKNOWLEDGE = 'Do nothing yet. Answer only "OK".';
const SUMMARISE =
  'Create a detailed summary of this conversation, from which you can go on with the work when all else is gone: ' +
  'goals, decisions, files, what is done and what is next. Leave out standing instructions. Use no tools.';

const CUT_SHORT: Partial<Record<StopReason, string>> = {
  max_tokens: 'ran out of room. Compact the thread, send fewer instructions, or choose a larger model.',
  max_turn_requests: 'ended the turn: it reached its limit of steps, or the model was going in circles.',
  refusal: 'says that the model refused to answer.',
};

interface Setting {
  agent: Launched;
  profile: Profile;
  emit(event: AgentEvent): void;
  start: Bookmark;
  resumed: boolean;
  /** Empty where the payload has a better channel. */
  prefix: Pick<Delivery, 'text' | 'changes'>;
  takesImages: boolean;
  lacksMemoryTool(): boolean;
  openAnother(): Promise<string>;
}

const textBlocks = (...texts: (string | undefined)[]): ContentBlock[] =>
  texts.flatMap((text) => (text ? { type: 'text', text } : []));

export function runTurns(setting: Setting): Pick<Session, 'send' | 'compact' | 'interrupt'> {
  const { agent, profile, emit } = setting;
  const turns = trackTurns(agent.child.ended);
  let { sessionId, used } = setting.start;
  let prefix = trackPrefix(setting.prefix, setting.start.held);
  /** Until a model has answered in a new conversation, there may be nothing to resume. */
  let resumable = setting.resumed;
  let toldOfMemory = false;

  function bookmark() {
    const now: Bookmark = { sessionId, held: prefix.held(), used };
    if (resumable) emit({ type: 'conversation', id: JSON.stringify(now) });
  }

  /** Gives whether the agent got to the end. */
  async function prompt(id: string, blocks: ContentBlock[], hear: Setting['emit'], mayAct: boolean): Promise<boolean> {
    if (turns.stopped()) return false;
    const reader = agent.listener.listen({ sessionId: id, emit: hear, mayAct });
    const { stopReason } = await agent.connection.request('session/prompt', { sessionId: id, prompt: blocks });
    if (reader.failure()) throw new Error(`${agent.name}: ${reader.failure()}`);
    if (CUT_SHORT[stopReason]) throw new Error(`${agent.name} ${CUT_SHORT[stopReason]}`);
    return stopReason !== 'cancelled' && !turns.stopped();
  }

  /** A prompt of Preamble's own, which the work log does not show. Gives the reply; undefined if it was stopped. */
  async function aside(id: string, ...texts: (string | undefined)[]): Promise<string | undefined> {
    let reply = '';
    const hear = (event: AgentEvent) => {
      if (event.type === 'text') reply += event.delta;
      if (event.type === 'context') emit(event);
    };
    return (await prompt(id, textBlocks(...texts), hear, false)) ? reply : undefined;
  }

  async function converse({ text, images }: Message) {
    const carried = prefix.due();
    let heard = false;
    let requests = 0;
    let renew = false;

    function compacted() {
      emit({ type: 'compacted' });
      used = 0;
      // Gemini compacts before it adds the new message, so a whole payload on that message is safe.
      if (!setting.prefix.text || (prefix.isAllDue() && profile.compactsAt && !requests)) return;
      renew = true;
      emit({
        type: 'error',
        text: `Compaction cost ${agent.name} your instructions. They go again with your next message.`,
      });
    }

    function measure({ used: now, size }: { used: number; size: number }) {
      if (!agent.server.watch && now < used * SHRUNK) compacted();
      const limit = size * (profile.compactsAt ?? Number.POSITIVE_INFINITY);
      renew ||= used < limit && now >= limit;
      used = now;
      requests++;
    }

    function hear(event: AgentEvent) {
      if (event.type === 'compacted') return compacted();
      if (event.type === 'context') measure(event);
      if (event.type === 'tool' && event.call.action === 'command' && event.call.input)
        agent.background.ran(event.call.input);
      emit(event);
      if (heard || event.type === 'context') return;
      heard = resumable = true;
      bookmark();
    }

    if (carried) prefix.sending();
    bookmark();
    try {
      const pictures = images.map(
        ({ mediaType, data }): ContentBlock => ({ type: 'image', mimeType: mediaType, data }),
      );
      if (!(await prompt(sessionId, [...textBlocks(carried, text), ...pictures], hear, true))) return;
      if (carried) prefix.arrived();
      if (!heard) emit({ type: 'note', text: `${agent.name} ended the turn without a reply.` });
    } finally {
      if (renew) prefix.lost();
      bookmark();
    }
  }

  /** For an agent that cannot be told to compact: its summary opens a new conversation. */
  async function startOver(focus: string): Promise<boolean> {
    const summary = await aside(sessionId, SUMMARISE, focus);
    if (summary === undefined) return false;
    if (!summary.trim()) throw new Error(`${agent.name} wrote no summary, so the conversation is as it was.`);
    const next = { id: await setting.openAnother(), prefix: trackPrefix(setting.prefix, '') };
    const opening = `This is a summary of our conversation so far.\n\n${summary}\n\n${ACKNOWLEDGE}`;
    if ((await aside(next.id, next.prefix.due(), opening)) === undefined) return false;
    if (next.prefix.due()) next.prefix.arrived();
    ({ id: sessionId, prefix } = next);
    return true;
  }

  async function compact(command: string) {
    if (!resumable) throw new Error('There is nothing to compact yet.');
    if (profile.compacts || agent.listener.hasCommand('compact')) {
      prefix.lost();
      bookmark();
      if ((await aside(sessionId, command)) === undefined) return;
    } else if (!(await startOver(command.replace(COMPACT, '')))) return;
    used = 0;
    emit({ type: 'compacted' });
    bookmark();
  }

  async function send(message: Message) {
    if (message.images.length && !setting.takesImages) throw new Error(`${agent.name} does not take images.`);
    if (COMPACT.test(message.text)) return compact(message.text);
    // A command must come first in its message, and would take a prefix after it for its argument.
    if (prefix.due() && COMMAND.test(message.text)) {
      prefix.sending();
      bookmark();
      if ((await aside(sessionId, prefix.due(), ACKNOWLEDGE)) === undefined) return;
      prefix.arrived();
    }
    await converse(message);
    if (toldOfMemory || !setting.lacksMemoryTool()) return;
    toldOfMemory = true;
    emit({
      type: 'note',
      text: `${agent.name} connects to no MCP server here, so it cannot write this thread's memory.`,
    });
  }

  const run = (work: () => Promise<void>) => turns.run(() => work().then(() => turns.end()));
  return {
    send: (message) => run(() => send(message)),
    compact: () => run(() => compact('/compact')),
    interrupt: () => turns.stop() && agent.connection.cancel(agent.listener.host.sessionId()),
  };
}
