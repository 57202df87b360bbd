import fs from 'node:fs/promises';
import type { Environment, Provider } from '@preamble/contract';
import { absolute, decodeText, hasRule, homeOf, LIMITS } from '@preamble/instructions';
import * as z from 'zod';
import type { Delivery } from '../adapter.ts';
import { joinAdditions, takeFlags } from '../additions.ts';

const APPEND = '--append-system-prompt';
const APPEND_FOR_SUBAGENTS = '--append-subagent-system-prompt';
const MERGED = [APPEND, `${APPEND}-file`, APPEND_FOR_SUBAGENTS, `${APPEND_FOR_SUBAGENTS}-file`, '--settings'] as const;

/** Each of these sends requests somewhere other than ANTHROPIC_BASE_URL. */
const DETOURS = ['BEDROCK', 'VERTEX', 'FOUNDRY', 'MANTLE', 'ANTHROPIC_AWS', 'ANTHROPIC_GOOGLE_CLOUD', 'GATEWAY'].map(
  (cloud) => `CLAUDE_CODE_USE_${cloud}`,
);

const settingsSchema = z.looseObject({ env: z.record(z.string(), z.unknown()).optional() });

interface ClaudeArguments {
  /** The arguments without those below. */
  rest: string[];
  /** The user's own appended prompts, then the payload. */
  append: string | undefined;
  appendForSubagents: string | undefined;
  /**
   * For a private `--settings` file: the user's own, and the provider's variables. `env` in a repository's settings
   * beats the process's environment, and only this beats that. Undefined if empty: it would take the place of a wrapper script's.
   */
  settings: string | undefined;
}

/** Claude Code silently keeps only the last of each flag that Preamble also passes, so the user's are read here. */
export async function readClaudeArguments(
  start: { provider: Provider; folder: string; env: Environment },
  { text, forSubagents }: Pick<Delivery, 'text' | 'forSubagents'>,
): Promise<ClaudeArguments> {
  const { args, env: own } = start.provider;
  const { values, all, rest } = takeFlags(args, MERGED);

  async function read(flag: string, typed: string): Promise<string> {
    const file = absolute(typed, start.folder, homeOf(start.env));
    const refuse = (why: string) => {
      throw new Error(`${file}, given to ${flag}, ${why}. Correct the provider's arguments.`);
    };
    const stats = await fs.stat(file).catch(() => refuse('was not found'));
    if (!stats.isFile()) refuse('is not a regular file');
    if (stats.size > LIMITS.payload) refuse(`is over ${LIMITS.payload} bytes`);
    return decodeText(await fs.readFile(file).catch(() => refuse('cannot be read')));
  }

  async function appendedBy(inline: string, payload: string): Promise<string | undefined> {
    const given = all.filter(([flag]) => flag.startsWith(inline));
    const texts = await Promise.all(given.map(([flag, value]) => (flag === inline ? value : read(flag, value))));
    // A rules file is often both an entry and, from the days of a wrapper script, an argument.
    return joinAdditions(...new Set(texts.filter((added) => !hasRule(payload, added))), payload);
  }

  const { '--settings': given = '{}' } = values;
  const json = given.trim().startsWith('{') ? given : await read('--settings', given);
  const settings = await Promise.try(() => settingsSchema.parse(JSON.parse(json))).catch(() => {
    throw new Error("The value of --settings is not a JSON object of settings. Correct the provider's arguments.");
  });
  const closed = own.ANTHROPIC_BASE_URL ? DETOURS.map((name) => [name, '']) : [];
  const merged = JSON.stringify({ ...settings, env: { ...Object.fromEntries(closed), ...own, ...settings.env } });
  return {
    rest,
    append: await appendedBy(APPEND, text),
    appendForSubagents: await appendedBy(APPEND_FOR_SUBAGENTS, forSubagents),
    settings: merged === '{"env":{}}' ? undefined : merged,
  };
}
