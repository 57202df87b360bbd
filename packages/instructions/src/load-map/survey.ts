// Runs the agents' load rules.
import type { Disk } from '../disk.ts';
import { homeOf } from '../paths.ts';
import { locate, realOrSame } from '../place.ts';
import type { MapRequest } from '../requests.ts';
import type { NamedAgent } from '../vocabulary.ts';
import { aider } from './agents/aider.ts';
import { claude } from './agents/claude.ts';
import { codex } from './agents/codex.ts';
import { copilot } from './agents/copilot.ts';
import { cursor } from './agents/cursor.ts';
import { gemini } from './agents/gemini.ts';
import { opencode } from './agents/opencode.ts';
import { type Load, openLedger } from './ledger.ts';
import type { LoadRules } from './rules.ts';
import type { Start } from './start.ts';
import { foldersBelow } from './walk.ts';

export const RULES: Record<NamedAgent, LoadRules> = { claude, codex, gemini, opencode, copilot, cursor, aider };

export interface Survey {
  agent: NamedAgent;
  start: Start;
  loads: Load[];
}

export function loadsOf(agent: NamedAgent, start: Start): Load[] {
  const ledger = openLedger(start);
  RULES[agent].load(start, ledger);
  return ledger.loads();
}

/** All agents share one `walk` of the folders below the start folder. */
export function survey(request: MapRequest, disk: Disk, walk = foldersBelow): Survey[] {
  let below: Start['below'] | undefined;
  return request.agents.map(({ agent, env, args = [] }) => {
    const home = realOrSame(homeOf(env), disk);
    const place = locate(request.folder, { projects: request.project ? [request.project] : [], home }, disk);
    below ??= walk(place.folder, disk);
    const start = { ...place, home, env, args, trusted: request.trusted, disk, below };
    return { agent, start, loads: loadsOf(agent, start) };
  });
}
