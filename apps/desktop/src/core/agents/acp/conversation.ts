import type { AgentCapabilities, NewSessionRequest, NewSessionResponse } from '@agentclientprotocol/sdk';
import type { Offers } from '@preamble/contract';
import * as z from 'zod';
import type { SessionOptions } from '../adapter.ts';
import { choiceOf } from './choice.ts';
import type { Connection } from './connection.ts';
import { setMode } from './mode.ts';
import type { Profile } from './profile.ts';

/** What a later session must know to go on with a conversation. The core keeps it as the conversation's id. */
const bookmarkSchema = z.object({
  sessionId: z.string(),
  /** See `Prefix.held`. */
  held: z.string(),
  /** The tokens in its context. */
  used: z.number(),
});
export type Bookmark = z.infer<typeof bookmarkSchema>;

export function readBookmark(id: string): Bookmark | undefined {
  try {
    return bookmarkSchema.parse(JSON.parse(id));
  } catch {
    // The provider ran another kind of agent when this was stored.
    return undefined;
  }
}

/** Gemini still lists its models as an earlier draft of ACP did. */
const draftModelsSchema = z.object({
  models: z.object({ availableModels: z.array(z.object({ modelId: z.string(), name: z.string() })) }),
});

/** Undefined if the agent has lost the conversation, or cannot do what is asked. */
export async function reopen(
  { request }: Connection,
  can: AgentCapabilities,
  params: NewSessionRequest & { sessionId: string },
  fork: boolean,
): Promise<NewSessionResponse | undefined> {
  const offered = can.sessionCapabilities ?? {};
  const resume = offered.resume ? 'session/resume' : can.loadSession && 'session/load';
  const method = fork ? 'fork' in offered && !!offered.fork && 'session/fork' : resume;
  if (!method) return undefined;
  // Agents have no common error for an unknown session. Any other fault shows when a new one is opened.
  return request<Partial<NewSessionResponse> | null>(method, params).then(
    (opened) => ({ sessionId: params.sessionId, ...opened }),
    () => undefined,
  );
}

/** Gives an opened conversation the thread's permission mode and model, and says which models there are. */
export async function configure(
  connection: Connection,
  opened: NewSessionResponse,
  { mode, model }: Pick<SessionOptions, 'mode' | 'model'>,
  profile: Profile,
): Promise<Offers['models']> {
  const { sessionId } = opened;
  const { request } = connection;
  await setMode(connection, opened, mode, profile);

  const choice = choiceOf(opened, 'model');
  if (model && !profile.choosesModel && model !== choice?.current) {
    const change = choice
      ? request('session/set_config_option', { sessionId, configId: choice.id, value: model })
      : request('session/set_model', { sessionId, modelId: model });
    await change.catch((error: Error) => {
      throw new Error(`The model ${model} could not be chosen. ${error.message}`);
    });
  }

  const draft = draftModelsSchema.safeParse(opened).data?.models.availableModels ?? [];
  return choice?.options ?? draft.map(({ modelId, name }) => ({ id: modelId, name }));
}
