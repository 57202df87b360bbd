import path from 'node:path';
import { AGENT_NAMES, type Agent, type Environment, type Provider, type ProviderStatus } from '@preamble/contract';
import { absolute, homeOf, providerEnvironment, unwrap } from '@preamble/instructions';
import which from 'which';
import { wrapperAt } from './wrapper-script.ts';

const PACKAGES: Partial<Record<Agent, string>> = {
  claude: '@anthropic-ai/claude-code',
  codex: '@openai/codex',
  gemini: '@google/gemini-cli',
  opencode: 'opencode-ai',
  copilot: '@github/copilot',
};

export const TERMINAL_ONLY = 'Aider has no protocol for a window. Start it in a terminal with `preamble run aider`.';

/** A relative command, or a relative folder on the PATH, is never looked up in a repository. */
async function findCommand(command: string, env: Environment): Promise<string | null> {
  const typed = unwrap(command);
  const home = homeOf(env);
  const onPath = (env.PATH ?? '').split(path.delimiter).filter(path.isAbsolute);
  for (const folder of /[\\/]/.test(typed) ? [home] : onPath) {
    const found = await which(absolute(typed, folder, home), { nothrow: true });
    if (found) return found;
  }
  return null;
}

function notFound({ id, agent, command }: Provider): string {
  const install = PACKAGES[agent] ? ` with \`npm install -g ${PACKAGES[agent]}\`` : '';
  const missing = /[\\/]/.test(command) ? 'is not a program that can be run' : 'was not found on your PATH';
  return `"${command}" ${missing}. Install ${AGENT_NAMES[agent]}${install}, or give the full path of ${id}'s command in Settings > Providers.`;
}

const notSet = ({ id }: Provider, names: string[]) =>
  `Provider ${id} needs ${names.join(', ')} from your environment, where ${names.length > 1 ? 'they are' : 'it is'} not set. ` +
  'Export it in your shell profile, or enter the value in Settings > Providers.';

/** The provider and the environment as a session takes them. Rejects with what the user should do. */
export async function resolveProvider(
  provider: Provider,
  userEnv: Environment,
): Promise<{ provider: Provider; env: Record<string, string> }> {
  const { env, own, unset } = providerEnvironment(provider, userEnv);
  if (unset.length) throw new Error(notSet(provider, unset));
  const command = await findCommand(provider.command, env);
  if (!command) throw new Error(notFound(provider));
  return { provider: { ...provider, command, env: own }, env };
}

/** Whether a provider could start a thread, found out without starting it. */
export async function providerStatus(provider: Provider, userEnv: Environment): Promise<ProviderStatus> {
  const { id, agent } = provider;
  const { env, unset } = providerEnvironment(provider, userEnv);
  const command = await findCommand(provider.command, env);
  if (!command) return { id, path: null, problem: notFound(provider) };
  const problem = unset.length ? notSet(provider, unset) : agent === 'aider' && TERMINAL_ONLY;
  // A program may be runnable and yet unreadable.
  const wrapper = agent === 'claude' && (await wrapperAt(command).catch(() => undefined));
  return { id, path: command, ...(problem && { problem }), ...(wrapper && { wrapper }) };
}
