import type { Message } from '@preamble/contract';
import * as z from 'zod';
import type { Adapter, Session, SessionOptions } from '../adapter.ts';
import { MEMORY_TOOL, type SessionMcp, serveSessionMcp } from '../session-mcp.ts';
import { trackTurns, unpromptedReporter } from '../turns.ts';
import { type Configured, openConfigured } from './configuration.ts';
import { translator } from './events.ts';
import { type Notification, notification, type TurnError } from './notifications.ts';
import { callFor, commandsWith, listModels, listSkills, textInput } from './offers.ts';
import { answerer, askAside } from './requests.ts';
import { openThread } from './thread.ts';

const LOG_IN =
  'Run `codex login` in a terminal, or correct the key in Settings > Providers, then send your message again.';
/** Codex shows the model a server's instructions, but its tools only on request. */
const MEMORY_HINT = `Call ${MEMORY_TOOL} to add lasting facts to this thread's memory, or to remove them.`;

const accountReply = z.object({ account: z.unknown(), requiresOpenaiAuth: z.boolean() });
const terminalsReply = z.object({ data: z.array(z.object({ command: z.string() })) });

function explain({ message, codexErrorInfo }: TurnError): string {
  const refused = /unauthorized|"httpStatusCode":401/.test(JSON.stringify(codexErrorInfo ?? ''));
  return refused ? `${message}\n${LOG_IN}` : message;
}

async function open(options: SessionOptions, configured: Configured, memory: SessionMcp | null): Promise<Session> {
  const { emit, resume, delivery } = options;
  const { server } = configured;
  const [login, found] = await Promise.all([
    server.call('account/read', {}, accountReply),
    listSkills(server, options.folder),
  ]);
  if (login.requiresOpenaiAuth && !login.account && !configured.overrides.model_provider) {
    throw new Error(`Codex is not logged in. ${LOG_IN}`);
  }
  const skills = found.filter((skill) => skill.enabled && (options.trusted || skill.scope !== 'repo'));
  const thread = await openThread(options, { ...configured, memory, skills: found });
  const threadId = thread.id;
  // The list may come over the network, and no turn needs it.
  listModels(server).then(
    (models) => emit({ type: 'offers', offers: { models } }),
    () => {},
  );
  emit({ type: 'offers', offers: { commands: commandsWith(skills) } });

  // New instructions given on resume take effect only at the next compaction, which also drops these changes.
  let changes = thread.hasHistory ? delivery.changes : null;
  let used = false;
  /** The running turns, by thread: each subagent has a thread of its own, and outlasts a stop of its parent. */
  const running = new Map<string, string>();
  const subagents = () => [...running.keys()].filter((id) => id !== threadId);
  const turns = trackTurns(server.ended);
  const reportUnprompted = unpromptedReporter(turns, emit);
  const events = translator(threadId);
  const tell = (method: string, params: object) => server.call(method, { threadId, ...params });

  function interrupt() {
    for (const [threadId, turnId] of running) tell('turn/interrupt', { threadId, turnId }).catch(() => {});
  }

  function follow({ method, params }: Notification) {
    if (method === 'turn/started') {
      running.set(params.threadId, params.turn.id);
      if (turns.stopped()) interrupt();
    }
    if (method === 'turn/completed') running.delete(params.threadId);
    if (method === 'turn/started' || method === 'turn/completed')
      reportUnprompted({ subagents: subagents().length, inTurn: running.has(threadId) });
    if (params.threadId !== threadId) return;

    // Until the model answers, the instructions may not be on record. A resume would then get new ones twice.
    const onRecord = thread.hasHistory
      ? method === 'turn/started'
      : method === 'item/started' && !/^(userMessage|hookPrompt)$/.test(params.item.type);
    if (onRecord && !used) {
      used = true;
      emit({ type: 'conversation', id: threadId });
    }
    if (method === 'turn/completed') turns.end(params.turn.error ? explain(params.turn.error) : undefined);
    if (method === 'item/completed' && params.item.questions?.length) {
      askAside(options, params.item.questions)
        .then((reply) =>
          reply ? tell('turn/steer', { expectedTurnId: running.get(threadId), input: [textInput(reply)] }) : null,
        )
        .catch(() => emit({ type: 'note', text: 'The turn had ended before your answer. Send it as a message.' }));
    }
  }

  server.listen({
    asked: answerer(options, events),
    notified(method, params) {
      const known = notification.safeParse({ method, params }).data;
      if (!known) return;
      for (const event of events.translate(known)) emit(event);
      follow(known);
    },
  });

  const send = (message: Message) =>
    turns.run(async () => {
      if (changes) {
        const content = [{ type: 'input_text', text: changes }];
        await tell('thread/inject_items', { items: [{ type: 'message', role: 'developer', content }] });
        changes = null;
      }
      const { method, params } = callFor(message, skills);
      await tell(method, { ...params, ...(method === 'turn/start' && thread.turnSettings) });
    });

  return {
    channel: `Codex's developer instructions${changes ? ', with the changes as a developer message' : ''}`,
    loaded: thread.loaded,
    remembers: !resume || thread.hasHistory,
    keepsOldText: true,
    send,
    compact: () => send({ text: '/compact', images: [] }),
    interrupt() {
      turns.stop();
      interrupt();
    },
    async backgroundCommands() {
      const listed = await server
        .call('thread/backgroundTerminals/list', { threadId }, terminalsReply)
        .catch(() => null);
      return [...(listed?.data.map(({ command }) => command) ?? []), ...subagents().map(() => 'A subagent')];
    },
    ended: server.ended.then(() => {}),
    async close() {
      // A fork is saved at once, and an unused one would litter the user's `codex resume` list.
      if (thread.hasHistory && threadId !== resume?.id && !used) await tell('thread/delete', {}).catch(() => {});
      return server.close();
    },
  };
}

/** Codex would send even a request for 127.0.0.1 to the user's HTTP proxy. */
function withLoopbackDirect(env: Record<string, string>): Record<string, string> {
  const direct = [env.NO_PROXY ?? env.no_proxy, '127.0.0.1'].filter(Boolean).join(',');
  return { ...env, NO_PROXY: direct, no_proxy: direct };
}

export const startCodex: Adapter = async (options) => {
  const { provider, updateMemory } = options;
  const env = updateMemory ? withLoopbackDirect(options.env) : options.env;
  const configured = await openConfigured({ ...options, env, command: provider.command, args: provider.args });
  try {
    const memory = updateMemory && (await serveSessionMcp({ instructions: MEMORY_HINT, updateMemory }));
    void configured.server.ended.then(() => memory?.close());
    return await open(options, configured, memory);
  } catch (error) {
    await configured.server.close();
    throw error;
  }
};
