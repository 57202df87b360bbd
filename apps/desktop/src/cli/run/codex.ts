import { joinAdditions, takeFlags } from '../../core/agents/additions.ts';
import { distrustArguments, openConfigured } from '../../core/agents/codex/configuration.ts';
import type { Start, Terminal } from './terminal.ts';

/** Linux limits one argument; Windows, the whole command line. */
const LONGEST_ARGUMENT = process.platform === 'win32' ? 30_000 : process.platform === 'linux' ? 131_071 : 900_000;
const PATIENCE_MS = 30_000;

async function ownInstructions({ provider, env, folder, trusted }: Start, overrides: string[]) {
  const { values } = takeFlags(provider.args, ['--profile', '-p']);
  const args = [...overrides, ...Object.entries(values).flat()];
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const configured = await openConfigured({ command: provider.command, args, env, folder, trusted, signal });
  await configured.server.close();
  return configured.ownInstructions;
}

/** The one agent whose payload is in its arguments: in a terminal, Codex adds text from no file but the user's own. */
export const codex: Terminal = async (start) => {
  // Codex drops the `-c` options before a subcommand if there are others after it, so all go in one place.
  const { all, rest } = takeFlags(start.provider.args, ['-c', '--config']);
  const overrides = all.flatMap(([, value]) => ['-c', value]);
  const distrust = start.trusted ? [] : distrustArguments(start.folder);
  if (!start.text) {
    // Without any `-c`, Codex joins its shared background server, which has not got the provider's variables.
    const needsOwnServer = Object.keys(start.provider.env).length > 0 && !rest.includes('--no-daemon');
    return { args: [...overrides, ...distrust, ...(needsOwnServer ? ['--no-daemon'] : []), ...rest] };
  }

  // A JSON string is a TOML string, but for DEL.
  const quoted = JSON.stringify(joinAdditions(await ownInstructions(start, overrides), start.text)?.toWellFormed());
  const setting = `developer_instructions=${quoted.replaceAll('\x7f', '\\u007f')}`;
  const bytes = Buffer.byteLength(setting);
  if (bytes > LONGEST_ARGUMENT) {
    throw new Error(
      `In a terminal, Codex takes instructions only as an argument. Yours come to ${bytes} bytes, and the system allows ${LONGEST_ARGUMENT}. Send less, or start a thread in the app, which has no such limit.`,
    );
  }
  if (rest.includes('resume') || rest.includes('fork'))
    start.note(
      'Codex keeps the instructions that a conversation began with until it compacts. If yours have changed, type /compact.',
    );
  return { args: [...overrides, '-c', setting, ...distrust, ...rest] };
};
