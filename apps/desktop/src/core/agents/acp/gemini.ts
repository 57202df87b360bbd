import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { geminiDistrusts, homeOf } from '@preamble/instructions';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import type { Profile, Variables } from './profile.ts';

const mcpMeta = z.object({
  'gemini-cli': z.object({ mcp: z.object({ server_name: z.string(), tool_name: z.string() }) }),
});

/** With a key but no saved way to log in, Gemini opens a conversation and then refuses to load it. */
async function loginForThisStart(env: Variables): Promise<Variables> {
  if (!env.GEMINI_API_KEY || env.GOOGLE_GEMINI_BASE_URL) return {};
  const file = path.join(env.GEMINI_CLI_HOME || homeOf(env), '.gemini', 'settings.json');
  const settings = parse(await readFile(file, 'utf8').catch(() => '{}'));
  return settings?.security?.auth?.selectedType ? {} : { GEMINI_CLI_AUTH_OVERRIDE: 'gemini-api-key' };
}

export const gemini: Profile = {
  // Never through ACP's `authenticate`, which rewrites the user's settings and can delete their saved login.
  login: 'run `gemini` in a terminal, or give this provider a GEMINI_API_KEY',

  // Over ACP Gemini never asks about a folder, and treats one that it has not listed as untrusted.
  async environment({ env, folder, trusted }): Promise<Variables> {
    if (!trusted) return { GEMINI_CLI_TRUST_WORKSPACE: 'false' };
    return geminiDistrusts(folder, env) ? {} : { GEMINI_CLI_TRUST_WORKSPACE: 'true' };
  },

  readsMcpInstructions: true,
  keepsMentions: true,
  server: async ({ provider, env }) => ({ args: [...provider.args, '--acp'], env: await loginForThisStart(env) }),
  modes: { ask: 'default', edit: 'autoEdit', full: 'yolo' },
  compactsAt: 0.5,

  // The request names only the plan's file.
  async planIn({ toolCallId, title }) {
    const file = toolCallId.startsWith('exit_plan_mode__') && /: (.+\.md)$/.exec(title ?? '')?.[1];
    return file ? readFile(file, 'utf8').catch(() => undefined) : undefined;
  },

  // It tells of a change of mode as if the model had said it.
  noticeIn: (chunk) => (/^\[MODE_UPDATE] \w+$/.test(chunk) ? { kind: 'note', text: '' } : undefined),

  mcpToolOf(call) {
    const mcp = mcpMeta.safeParse(call._meta).data?.['gemini-cli'].mcp;
    return mcp && { server: mcp.server_name, tool: mcp.tool_name };
  },
};
