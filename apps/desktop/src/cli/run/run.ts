// `preamble run`: the agent's own CLI, with a provider's environment and payload.
import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { MASK, type Provider } from '@preamble/contract';
import { assemble, findExposures, openDisk, standingOf } from '@preamble/instructions';
import { resolveProvider } from '../../core/agents/providers.ts';
import { startWatchdog } from '../../core/agents/watchdog.ts';
import { noteOn } from '../../core/notes.ts';
import { note } from '../output.ts';
import { loadSettings, namedProvider } from '../settings.ts';
import { modelArguments, startFolder } from './arguments.ts';
import { inForeground } from './foreground.ts';
import { TERMINALS } from './terminals.ts';

/** Counts how deeply runs are nested, to catch a provider whose command is a script that calls `preamble run`. */
const DEPTH = 'PREAMBLE_RUN_DEPTH';
const DEEPEST = 4;

async function withSecrets(provider: Provider): Promise<Provider> {
  if (!Object.values(provider.env).includes(MASK)) return provider;
  const { callApp } = await import('../app.ts');
  return callApp('provider.unseal', { id: provider.id });
}

export async function runCommand(
  providerId: string,
  agentArgs: string[],
  options: { settings?: string | undefined; trust?: boolean | undefined },
): Promise<number> {
  const depth = Number(process.env[DEPTH] ?? 0) + 1;
  if (depth > DEEPEST)
    throw new Error(`The command of ${providerId} calls \`preamble run\` again. Give it the agent's own path.`);

  const settings = await loadSettings(options.settings);
  const named = namedProvider(settings, providerId);
  const stored = options.settings === undefined ? await withSecrets(named) : named;
  const asked = { ...stored, args: [...stored.args, ...agentArgs] };
  const { provider, env } = await resolveProvider(
    { ...asked, args: [...modelArguments(asked), ...asked.args] },
    process.env,
  );

  const disk = openDisk();
  const request = {
    settings: { ...settings, providers: [asked] },
    folder: startFolder(asked),
    providers: [providerId],
    env: process.env,
    trust: options.trust,
  };
  const { folder, trusted } = standingOf(request, disk);
  const { agent, args } = provider;
  const exposures = findExposures({ folder, trusted, agents: [{ agent, env, args }] }, disk);
  if (exposures.length > 0) {
    const remedy = trusted
      ? 'Remove them, or start a thread in the app, which asks'
      : 'Trust the project (for this run: --trust), or start a thread in the app, which asks';
    const list = exposures.map(({ path, reason }) => `\n  ${path}: ${reason}`).join('');
    throw new Error(`${providerId} would load files that you have not vouched for. ${remedy}.${list}`);
  }

  const { text, parts, refusal } = assemble(request, disk);
  for (const part of parts) if (part.status === 'skipped' || part.notable) note(noteOn(part));
  if (refusal) throw new Error(refusal);

  const scratch = await realpath(await mkdtemp(path.join(tmpdir(), 'preamble-run-')));
  // It removes the folder even if this process is killed.
  const watchdog = startWatchdog(scratch);
  try {
    const start = await TERMINALS[agent]({ provider, env, folder, trusted, scratch, text, note });
    return await inForeground(provider.command, start.args, { ...env, ...start.env, [DEPTH]: String(depth) });
  } finally {
    await watchdog.release();
  }
}
