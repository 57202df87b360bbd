import fs from 'node:fs/promises';
import path from 'node:path';
import type { Environment } from '@preamble/contract';
import { decodeText, homeOf, upFrom } from '@preamble/instructions';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { takeFlags } from '../additions.ts';
import { type AppServer, openAppServer } from './app-server.ts';

/** Values by dotted key, laid over the user's config.toml for one thread. */
export type Overrides = Record<string, unknown>;

interface CodexStart {
  command: string;
  args: readonly string[];
  env: Environment;
  folder: string;
  trusted: boolean;
  signal: AbortSignal;
  scratch?: string;
}

export interface Configured {
  server: AppServer;
  /** The user's own `developer_instructions`, which ours would replace unless they are sent together. */
  ownInstructions: string | undefined;
  modelProvider: string;
  /** What the provider's arguments ask for, where the app server does not take them as arguments. */
  overrides: Overrides;
  /** The user's stdio MCP servers, with the variables that each is handed. */
  mcpVariables: Record<string, unknown[]>;
}

const configReply = z.object({
  config: z.object({
    developer_instructions: z.string().nullish(),
    model_provider: z.string().nullish(),
    mcp_servers: z
      .record(z.string(), z.object({ command: z.string().nullish(), env_vars: z.array(z.unknown()).nullish() }))
      .nullish(),
  }),
  origins: z.record(z.string(), z.object({ name: z.object({ type: z.string() }) })),
});

/**
 * Arguments that make Codex distrust a folder for one run, whatever its config.toml says. It looks up each folder that
 * has a `.codex`, and the project's root, by its exact path.
 */
export function distrustArguments(folder: string): string[] {
  const projects = upFrom(folder).map((each) => `${JSON.stringify(each)}={trust_level="untrusted"}`);
  return ['-c', `projects={${projects.join(',')}}`];
}

const dotted = (table: object, prefix = ''): [string, unknown][] =>
  Object.entries(table).flatMap(([key, value]): [string, unknown][] => {
    const isTable = value && typeof value === 'object' && !Array.isArray(value);
    const opens = isTable && Object.keys(value).every((inner) => !inner.includes('.'));
    return opens ? dotted(value, `${prefix}${key}.`) : [[prefix + key, value]];
  });

async function readProfile(name: string, env: Environment): Promise<[string, unknown][]> {
  const file = path.join(env.CODEX_HOME || path.join(homeOf(env), '.codex'), `${name}.config.toml`);
  try {
    return dotted(parseToml(decodeText(await fs.readFile(file))));
  } catch (error) {
    const why = error instanceof Error ? error.message.split('\n')[0] : error;
    throw new Error(`The Codex profile ${file} cannot be used (${why}). Correct it, or the provider's arguments.`);
  }
}

/** Starts the app server, and learns from it how the user has set Codex up for this folder. */
export async function openConfigured(start: CodexStart): Promise<Configured> {
  const { folder, env, trusted } = start;
  // The app server refuses a profile, and silently ignores a model and --oss.
  const { values, rest } = takeFlags(start.args, ['--profile', '-p', '--model', '-m']);
  if (rest.includes('--oss')) {
    throw new Error('Codex takes --oss only in a terminal. Give the provider `-c model_provider=ollama` in its place.');
  }
  const profileName = values['--profile'] ?? values['-p'];
  const profile = profileName ? await readProfile(profileName, env) : [];
  const model = values['--model'] ?? values['-m'];

  const args = [...rest, ...(trusted ? [] : distrustArguments(folder))];
  const server = await openAppServer({ ...start, cwd: folder, args });
  try {
    const { config, origins } = await server.call('config/read', { cwd: folder }, configReply);
    const outranked = (key: string) => ['project', 'sessionFlags'].includes(origins[key]?.name.type ?? '');
    const { developer_instructions: fromProfile, ...overrides } = Object.fromEntries(
      profile.filter(([key]) => !outranked(key) && (trusted || !/^projects\b/.test(key))),
    );
    const stdioServers = Object.entries(config.mcp_servers ?? {}).filter(([, { command }]) => command);
    return {
      server,
      ownInstructions: typeof fromProfile === 'string' ? fromProfile : (config.developer_instructions ?? undefined),
      modelProvider: String(overrides.model_provider ?? config.model_provider ?? 'openai'),
      overrides: { ...overrides, ...(model && { model }) },
      mcpVariables: Object.fromEntries(stdioServers.map(([name, { env_vars }]) => [name, env_vars ?? []])),
    };
  } catch (error) {
    await server.close();
    throw error;
  }
}
