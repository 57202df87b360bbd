import { randomUUID } from 'node:crypto';
import type { SDKMessage, SDKResultMessage, SDKUserMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { Message } from '@preamble/contract';
import type { Adapter, Session, SessionOptions } from '../adapter.ts';
import { trackTurns } from '../turns.ts';
import { followBackground } from './background.ts';
import { offeredCommands, translator } from './events.ts';
import { type Launch, launch } from './launch.ts';
import { MODES } from './modes.ts';

const LOST = /No conversation found/;

function userMessage({ text, images }: Message): SDKUserMessage {
  const pictures = images.map(
    ({ mediaType, data }) => ({ type: 'image', source: { type: 'base64', media_type: mediaType, data } }) as const,
  );
  const content = images.length ? [...pictures, ...(text ? [{ type: 'text', text } as const] : [])] : text;
  return { type: 'user', message: { role: 'user', content }, parent_tool_use_id: null, uuid: randomUUID() };
}

function failureOf(result: SDKResultMessage): string | undefined {
  if (result.subtype !== 'success') return result.errors.join('\n') || result.subtype;
  return result.is_error ? result.result : undefined;
}

/** In the order in which Claude Code prefers them, both to its login. */
const KEYS = ['ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_API_KEY'];

function loginAdvice({ provider, env }: SessionOptions): string {
  const key = KEYS.find((name) => env[name]);
  if (!key)
    return 'Claude Code is not logged in. Run `claude` in a terminal and enter /login, then send your message again.';
  return provider.env[key]
    ? `The key of provider ${provider.id} was refused. Correct it in Settings > Providers.`
    : `The ${key} of your environment was refused. Correct it in your shell profile and restart Preamble, or give ${provider.id} its own in Settings > Providers.`;
}

/** Waits for the handshake. What a failed start has to say comes as a result message, or else on stderr. */
async function greet({ claude, agent }: Launch, { mode }: SessionOptions) {
  try {
    const [offers, context] = await Promise.all([
      claude.initializationResult(),
      claude.getContextUsage({ detail: 'summary' }).catch(() => null),
      // --dangerously-skip-permissions, in the arguments or in a wrapper script, beats the mode given at launch.
      mode !== 'full' && claude.setPermissionMode(MODES[mode]),
      // While it plans, which it may begin by itself, a classifier would allow commands in the user's place.
      claude.applyFlagSettings({ useAutoModeDuringPlan: false }),
    ]);
    return { offers, context };
  } catch (error) {
    await agent.close();
    const last = await claude.next().catch(() => null);
    const said = last?.value?.type === 'result' && failureOf(last.value);
    throw new Error(said || (await agent.ended), { cause: error });
  }
}

async function open(options: SessionOptions): Promise<Session> {
  const { emit } = options;
  const launched = await launch(options);
  const { claude, input, agent } = launched;
  const { offers, context } = await greet(launched, options);
  // Its `default` is what the menu offers anyway.
  const models = offers.models
    .filter(({ value }) => value !== 'default')
    .map(({ value, displayName }) => ({ id: value, name: displayName }));
  emit({ type: 'offers', offers: { models, commands: offeredCommands(offers.commands) } });

  const translate = translator(context?.rawMaxTokens ?? 0);
  const heard = Promise.withResolvers<void>();
  const turns = trackTurns(heard.promise.then(() => agent.ended));
  let conversation = '';
  let sent = '';
  let compacting = false;
  let trouble: string | undefined;
  const background = followBackground(turns, emit);

  const interrupt = () => void claude.interrupt().catch(() => {});

  function endTurn(result: SDKResultMessage) {
    // A background task that finishes sets off a turn of its own.
    const unprompted = result.origin && result.origin.kind !== 'human' && !result.user_message_uuids?.includes(sent);
    const failure = trouble ?? failureOf(result);
    trouble = undefined;
    if (!unprompted) turns.end(failure);
    else if (failure) emit({ type: 'error', text: failure });
  }

  function follow(message: Extract<SDKMessage, { type: 'system' }>) {
    // An interrupt that comes before the turn has begun is ignored.
    if (message.subtype === 'init' && turns.stopped()) interrupt();
    // A /compact that fails ends as a success.
    if (message.subtype === 'status' && message.compact_result === 'failed' && compacting) {
      trouble = message.compact_error ?? 'Claude Code could not compact the conversation.';
    }
    // The first retry renews a token that has expired. The others would only keep the user waiting for minutes.
    if (message.subtype === 'api_retry' && message.error === 'authentication_failed' && message.attempt > 1) {
      trouble = loginAdvice(options);
      interrupt();
    }
  }

  function hear(message: SDKMessage) {
    // Until the model answers, the transcript may not be on disk.
    if ((message.type === 'stream_event' || message.type === 'result') && message.session_id !== conversation) {
      conversation = message.session_id;
      emit({ type: 'conversation', id: conversation });
    }
    for (const event of translate(message)) emit(event);
    background.hear(message);
    if (message.type === 'result') endTurn(message);
    if (message.type === 'assistant' && message.error === 'authentication_failed') trouble = loginAdvice(options);
    if (message.type === 'system') follow(message);
  }

  async function listen() {
    for await (const message of claude) hear(message);
  }
  listen()
    .catch((error: Error) => agent.stdin.writable && turns.end(error.message))
    .finally(() => heard.resolve(agent.close()));

  const send = (message: Message) =>
    turns.run(() => {
      const next = userMessage(message);
      sent = next.uuid ?? '';
      compacting = /^\/compact\b/.test(message.text);
      input.write(next);
    });

  return {
    channel: "Appended to Claude Code's system prompt",
    loaded: context?.memoryFiles.map((file) => file.path) ?? null,
    remembers: true,
    keepsOldText: false,
    send,
    compact: () => send({ text: '/compact', images: [] }),
    interrupt() {
      turns.stop();
      interrupt();
      for (const id of background.subagentIds()) claude.stopTask(id).catch(() => {});
    },
    backgroundCommands: async () => background.names(),
    ended: agent.ended.then(() => {}),
    close: agent.close,
  };
}

export const startClaude: Adapter = (options) =>
  open(options).catch(async (error: Error) => {
    if (!options.resume || !LOST.test(error.message)) throw error;
    return { ...(await open({ ...options, resume: null })), remembers: false };
  });
