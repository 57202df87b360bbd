import { AGENT_NAMES, type Agent } from '@preamble/contract';
import { PROFILES } from '../../core/agents/acp/profiles.ts';
import { aider } from './aider.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { gemini } from './gemini.ts';
import type { Terminal } from './terminal.ts';

/** These read a file that a variable names, in a terminal as in a thread. */
const byVariable =
  (agent: 'opencode' | 'copilot'): Terminal =>
  async (start) => ({ args: start.provider.args, env: await PROFILES[agent].environment(start) });

const copilot: Terminal = async (start) => {
  if (start.text && start.provider.args.includes('--no-custom-instructions'))
    throw new Error(
      'With --no-custom-instructions, Copilot CLI would drop your instructions too. Leave that flag out.',
    );
  return byVariable('copilot')(start);
};

const noChannel: Terminal = async ({ provider, text }) => {
  if (!text) return { args: provider.args };
  throw new Error(
    `${AGENT_NAMES[provider.agent]} has no known way to take added instructions in a terminal. Start a thread in the app.`,
  );
};

export const TERMINALS: Record<Agent, Terminal> = {
  claude,
  codex,
  gemini,
  opencode: byVariable('opencode'),
  copilot,
  aider,
  cursor: noChannel,
  acp: noChannel,
};
