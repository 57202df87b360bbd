// The questions that Preamble itself asks before a new session gets its first message.
import { AGENT_NAMES, type Approval, type Exposure, Failure } from '@preamble/contract';
import type { Context } from '../context.ts';
import { consentTo, getProject, withoutConsent } from '../store/projects.ts';
import type { Inputs } from './plan.ts';
import type { Listener } from './session.ts';

export interface Asker extends Pick<Listener, 'ask'> {
  signal: AbortSignal;
  /** False for a call from the CLI or MCP. */
  canAsk: boolean;
}

const notSent = () => new Failure('forbidden', 'The agent has not seen this message.');

/** Throws if the turn is stopped, so that a Stop is never taken for an answer. */
async function agrees({ ask, signal }: Asker, card: Omit<Approval, 'type' | 'options'>, yes: string, no: string) {
  signal.throwIfAborted();
  const answer = await ask({
    type: 'approval',
    ...card,
    options: [
      { id: 'yes', label: yes, effect: 'allow' },
      { id: 'no', label: no, effect: 'deny' },
    ],
  });
  signal.throwIfAborted();
  return answer !== null && 'option' in answer && answer.option === 'yes';
}

/** Begins the search for all that the agent may load, down through the folders below the start folder. */
export function searchExposures(core: Context, { thread, stored, trusted }: Inputs): Promise<Exposure[]> {
  const { path: project } = getProject(core.db, thread.projectId);
  const start = { folder: thread.folder, project, provider: stored.provider, trusted };
  const found = core.userEnv().then((env) => core.read('exposures', { ...start, env }));
  // A start that fails for another reason never waits for it.
  found.catch(() => {});
  return found;
}

export async function requireConsent(
  { db }: Context,
  { thread, stored }: Inputs,
  found: Exposure[],
  asker: Asker,
): Promise<void> {
  const exposures = withoutConsent(db, thread.projectId, found);
  if (exposures.length === 0) return;
  const title = `${AGENT_NAMES[stored.provider.agent]} would load files that you have not vouched for`;
  const detail = exposures.map(({ path, reason }) => `${path}: ${reason}`).join('\n');
  if (!asker.canAsk) throw new Failure('forbidden', `${title}:\n${detail}\nSend a message from the window to decide.`);
  if (!(await agrees(asker, { title, detail, files: exposures }, 'Start with these files', 'Do not start')))
    throw notSent();
  consentTo(db, thread.projectId, exposures);
}

/** False keeps the old session. That is offered only for a change of text: never past a new mode, trust or folder. */
export async function mayRestart(commands: string[], onlyText: boolean, asker: Asker): Promise<boolean> {
  const title = 'Applying your changes restarts the agent, which ends its background commands';
  const otherwise = onlyText ? 'Send without the changes' : 'Do not send';
  if (commands.length === 0 || (await agrees(asker, { title, detail: commands.join('\n') }, 'Restart', otherwise)))
    return true;
  if (onlyText) return false;
  throw notSent();
}
