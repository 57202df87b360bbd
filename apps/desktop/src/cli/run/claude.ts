import { joinAdditions, takeFlags } from '../../core/agents/additions.ts';
import { readClaudeArguments } from '../../core/agents/claude/arguments.ts';
import { wrapperAt } from '../../core/agents/wrapper-script.ts';
import { privateFile, type Terminal } from './terminal.ts';

const SOURCES = '--setting-sources';

function withoutRepository(args: string[]): string[] {
  const { values, rest } = takeFlags(args, [SOURCES]);
  return [`${SOURCES}=${(values[SOURCES] ?? 'user').includes('user') ? 'user' : ''}`, ...rest];
}

export const claude: Terminal = async ({ provider, env, folder, trusted, scratch, text, note }) => {
  const own = await readClaudeArguments({ args: provider.args, folder, own: provider.env, env });
  if (text && (await wrapperAt(provider.command).catch(() => undefined)))
    note(
      `${provider.command} passes an append flag of its own, and Claude Code keeps only one. Make its text an entry.`,
    );

  const byFile = async (flag: string, content: string | undefined) =>
    content ? [`--${flag}`, await privateFile(scratch, flag, content)] : [];
  return {
    args: [
      ...(await byFile('settings', JSON.stringify(own.settings))),
      ...(await byFile('append-system-prompt-file', joinAdditions(own.append, text))),
      ...(await byFile('append-subagent-system-prompt-file', joinAdditions(own.appendForSubagents, text))),
      // By default a resumed conversation keeps the prompt of its first request.
      ...['--system-prompt-snapshot', 'off'],
      ...(trusted ? own.rest : withoutRepository(own.rest)),
    ],
  };
};
