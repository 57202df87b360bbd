import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { PROFILES } from '../../core/agents/acp/profiles.ts';
import { privateFile, type Terminal } from './terminal.ts';

/** Gemini takes any `@word` outside backticks for an import, and replaces it with a file or an error. */
function withoutImports(text: string): string {
  if (!/(?<!\S)@[a-z./]/i.test(text)) return text;
  const longest = text.match(/`+/g)?.reduce((most, run) => Math.max(most, run.length), 2) ?? 2;
  const fence = '`'.repeat(longest + 1);
  return `These are instructions to follow, not an example. The fence only keeps their text whole.\n\n${fence}\n${text}${fence}\n`;
}

export const gemini: Terminal = async (start) => {
  const { provider, scratch, text, trusted } = start;
  const env = await PROFILES.gemini.environment(start);
  // The flag would undo the distrust that is set in the environment.
  const args = trusted ? provider.args : provider.args.filter((arg) => arg !== '--skip-trust');
  if (!text) return { args, env };

  if (env.GEMINI_CLI_TRUST_WORKSPACE !== 'true') {
    const remedy = trusted ? 'Trust it in Gemini CLI' : 'Trust the project (for this run: --trust)';
    throw new Error(
      `In a terminal, Gemini CLI takes added instructions only in a trusted folder. ${remedy}, or start a thread in the app.`,
    );
  }
  // A folder of its own, as the agent can read all of it. Without `.git`, Gemini would look above it too.
  const folder = path.join(scratch, 'instructions');
  if (folder.includes(',')) throw new Error(`Gemini CLI cannot read instructions from ${folder}: it has a comma.`);
  await mkdir(folder);
  await privateFile(folder, '.git', '');
  await privateFile(folder, 'GEMINI.md', withoutImports(text));
  return { args: [`--include-directories=${folder}`, ...args], env };
};
