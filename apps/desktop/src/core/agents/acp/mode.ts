import type { NewSessionResponse } from '@agentclientprotocol/sdk';
import type { PermissionMode } from '@preamble/contract';
import { choiceOf } from './choice.ts';
import type { Connection } from './connection.ts';
import type { Profile } from './profile.ts';

/** Copilot's ids are links that end in the name. */
const isPlan = (id: string | undefined) => /(^|#)plan$/.test(id ?? '');

/** Puts an opened conversation in the thread's mode: the user's own settings, or its past, may have left it in another. */
export async function setMode(
  { request }: Connection,
  opened: NewSessionResponse,
  mode: PermissionMode,
  { modes }: Profile,
): Promise<void> {
  const { sessionId } = opened;
  const choice = choiceOf(opened, 'mode');
  const current = opened.modes?.currentModeId ?? choice?.current;
  const offered = (opened.modes?.availableModes ?? choice?.options ?? []).map(({ id }) => id);
  // Agents list their usual mode first.
  const working = isPlan(current) ? offered.find((id) => !isPlan(id)) : current;
  const wanted = mode === 'plan' ? offered.find(isPlan) : (modes?.[mode] ?? working);
  if (mode === 'plan' && !wanted) throw new Error('This agent offers no plan mode. Choose another permission mode.');
  if (!current || !wanted || wanted === current) return;

  const change =
    choice && !opened.modes
      ? request('session/set_config_option', { sessionId, configId: choice.id, value: wanted })
      : request('session/set_mode', { sessionId, modeId: wanted });
  // An agent may refuse to widen, as Gemini does in an untrusted folder. It then asks, and `choose` answers.
  await (current === modes?.ask && mode !== 'plan' ? change.catch(() => {}) : change);
}
