import type { Agent } from '@preamble/contract';
import type { Adapter } from './adapter.ts';
import { TERMINAL_ONLY } from './providers.ts';

// Imported on first use, so that the app starts without any agent's SDK.
export async function adapterFor(agent: Agent): Promise<Adapter> {
  if (agent === 'claude') return (await import('./claude/adapter.ts')).startClaude;
  if (agent === 'codex') return (await import('./codex/adapter.ts')).startCodex;
  if (agent !== 'aider') return (await import('./acp/adapter.ts')).startAcp;
  throw new Error(TERMINAL_ONLY);
}
