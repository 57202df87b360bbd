import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Environment } from '@preamble/contract';
import { type ParseError, parse } from 'jsonc-parser';
import * as z from 'zod';
import { privateApi } from './opencode-api.ts';
import type { Launch, McpTool, Profile, Variables } from './profile.ts';

const ASKING = { 'bash*': 'ask', 'edit*': 'ask', 'webfetch*': 'ask', '*_*': 'ask' };

const rules = z.record(z.string(), z.unknown());
const configSchema = z.looseObject({
  instructions: z.array(z.string()).optional(),
  tools: rules.optional(),
  permission: z.union([z.string().transform((action) => ({ '*': action })), rules]).optional(),
});
type Config = z.infer<typeof configSchema>;

/** Adds to the configuration that the user may already have in this variable. */
function extendConfig(env: Environment, additions: (own: Config) => Config): Variables {
  const errors: ParseError[] = [];
  const own = configSchema.safeParse(parse(env.OPENCODE_CONFIG_CONTENT || '{}', errors, { allowTrailingComma: true }));
  if (errors.length || !own.success) {
    throw new Error(
      'OPENCODE_CONFIG_CONTENT, in this provider or in your shell, is not a valid OpenCode configuration.',
    );
  }
  return { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...own.data, ...additions(own.data) }) };
}

const payloadFile = (scratch: string) => path.join(scratch, 'preamble.md');

/** The text goes in a file: in the configuration itself, OpenCode would expand `{file:...}`. */
async function payloadVariable({ env, scratch, text }: Launch): Promise<Variables> {
  const file = payloadFile(scratch);
  await writeFile(file, text, { mode: 0o600 });
  return extendConfig(env, ({ instructions = [] }) => ({ instructions: [...instructions, file] }));
}

/**
 * Left alone, OpenCode allows everything. Its last matching rule wins, and ours must not undo a user's `deny`: so they
 * have names that no user's rule has (`*_*` is every MCP tool), and naming them under `tools` puts them first.
 */
function askingRules(own: Config, memory: McpTool | null): Config {
  const ours = { ...ASKING, ...(memory && { [`${memory.server}_${memory.tool}`]: 'allow' }) };
  return {
    tools: { ...Object.fromEntries(Object.keys(ours).map((name) => [name, true])), ...own.tools },
    permission: { ...ours, ...own.permission },
  };
}

export const opencode: Profile = {
  login: 'run `opencode auth login` in a terminal',

  environment: async (launch) => ({
    ...(!launch.trusted && { OPENCODE_DISABLE_PROJECT_CONFIG: '1', OPENCODE_DISABLE_EXTERNAL_SKILLS: '1' }),
    ...(launch.text && (await payloadVariable(launch))),
  }),

  fileChannel: () => 'system prompt, by an instructions file in OPENCODE_CONFIG_CONTENT',
  keepsMentions: true,
  async server({ provider, env, mode, memory, delivery, scratch }) {
    const api = await privateApi();
    const asking = mode !== 'full' && extendConfig(env, (own) => askingRules(own, memory));
    return {
      args: [...provider.args, 'acp', ...api.args],
      env: { ...api.env, ...asking },
      async watch(host) {
        const { instructions = [], permission = {} } = configSchema.parse(await api.config());
        const hasPayload = !delivery.text || instructions.includes(payloadFile(scratch));
        if (!hasPayload || (asking && !Object.keys(ASKING).every((rule) => rule in permission))) {
          throw new Error(
            `${provider.command} replaces OPENCODE_CONFIG_CONTENT, which carries your instructions and the permission ` +
              "mode. Set that variable in the provider's environment instead: Preamble adds to it.",
          );
        }
        await api.watch(host);
      },
    };
  },
  compacts: true,
};
