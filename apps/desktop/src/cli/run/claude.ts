import { takeFlags } from '../../core/agents/additions.ts';
import { readClaudeArguments } from '../../core/agents/claude/arguments.ts';
import { wrapperAt } from '../../core/agents/wrapper-script.ts';
import { privateFile, type Terminal } from './terminal.ts';

const SOURCES = '--setting-sources';

function withoutRepository(args: string[]): string[] {
  const { values, rest } = takeFlags(args, [SOURCES]);
  return [`${SOURCES}=${(values[SOURCES] ?? 'user').includes('user') ? 'user' : ''}`, ...rest];
}

export const claude: Terminal = async (start) => {
  const { provider, trusted, scratch, text, note } = start;
  const own = await readClaudeArguments(start, { text, forSubagents: text });
  if (text && (await wrapperAt(provider.command).catch(() => undefined)))
    note(
      `${provider.command} passes an append flag of its own, and Claude Code keeps only one. Make its text an entry.`,
    );

  const byFile = async (flag: string, content: string | undefined) =>
    content ? [`--${flag}`, await privateFile(scratch, flag, content)] : [];
  return {
    args: [
      ...(await byFile('settings', own.settings)),
      ...(await byFile('append-system-prompt-file', own.append)),
      ...(await byFile('append-subagent-system-prompt-file', own.appendForSubagents)),
      // By default a resumed conversation keeps the prompt of its first request.
      ...['--system-prompt-snapshot', 'off'],
      ...(trusted ? own.rest : withoutRepository(own.rest)),
    ],
  };
};
