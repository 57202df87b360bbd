import { joinAdditions, takeFlags } from '../../core/agents/additions.ts';
import { distrustArguments, openConfigured } from '../../core/agents/codex/configuration.ts';
import type { Start, Terminal } from './terminal.ts';

/** Linux limits one argument; Windows, the whole command line. */
const LONGEST_ARGUMENT = process.platform === 'win32' ? 30_000 : process.platform === 'linux' ? 131_071 : 900_000;
const PATIENCE_MS = 30_000;

/** Codex drops the `-c` options before a subcommand if there are others after it, so all go in one place. */
function splitOverrides(args: string[]): { overrides: string[]; rest: string[] } {
  const overrides: string[] = [];
  const rest: string[] = [];
  const left = [...args];
  while (left.length > 0 && left[0] !== '--') {
    const arg = left.shift() ?? '';
    const [, joined] = /^(?:-c=?|--config=|--config$)(.*)/s.exec(arg) ?? [];
    if (joined === undefined) rest.push(arg);
    else overrides.push('-c', joined || (left.shift() ?? ''));
  }
  return { overrides, rest: [...rest, ...left] };
}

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
  const { overrides, rest } = splitOverrides(start.provider.args);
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
