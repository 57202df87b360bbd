import { geminiDistrusts } from '@preamble/instructions';
import * as z from 'zod';
import type { Profile, Variables } from './profile.ts';

const mcpMeta = z.object({
  'gemini-cli': z.object({ mcp: z.object({ server_name: z.string(), tool_name: z.string() }) }),
});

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
  server: async ({ provider }) => ({ args: [...provider.args, '--acp'] }),
  modes: { ask: 'default', edit: 'autoEdit', full: 'yolo' },
  compactsAt: 0.5,

  mcpToolOf(call) {
    const mcp = mcpMeta.safeParse(call._meta).data?.['gemini-cli'].mcp;
    return mcp && { server: mcp.server_name, tool: mcp.tool_name };
  },
};
