import type { Agent } from '@preamble/contract';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import type { Profile } from './profile.ts';

/** Any other ACP program: its provider gives the whole command line. */
const acp: Profile = {
  login: 'run it once in a terminal',
  environment: async () => ({}),
  server: async ({ provider }) => ({ args: provider.args }),
};

export const PROFILES = { gemini, opencode, copilot, cursor, acp } satisfies Partial<Record<Agent, Profile>>;
