// The load map as auto-detect needs it: what an agent has already, and what it would miss.
import { dirname } from 'node:path';
import type { Disk } from '../disk.ts';
import { homeOf, isInside } from '../paths.ts';
import { locate, realOrSame } from '../place.ts';
import { AGENT_NAMES, type Agent, type Environment } from '../vocabulary.ts';
import { arrivesAtStart, isBlank, isUtf16, type Load, openLedger, verdict } from './ledger.ts';
import { downFrom, type Start } from './start.ts';
import { loadsOf, RULES } from './survey.ts';

interface MissedRequest {
  folder: string;
  root: string;
  agent: Agent;
  /** As the agent gets it. */
  env: Environment;
  args?: string[] | undefined;
  trusted: boolean;
  /** The files that the running agent says it loaded. */
  reported?: string[] | undefined;
}

export interface MissedFiles {
  /** The real paths of the files that the agent loads by itself, whole. */
  native: string[];
  /**
   * AGENTS.md and the agent's own standard files, from the root down. The native ones are among them, for the sake of
   * their imports. The agent has the bytes before `from`, which is the start of a line.
   */
  missed: { path: string; from: number; reason: string }[];

  /** Why the user's own settings keep this path from the agent, if they do. */
  exclusionOf(path: string): string | undefined;
}

/** Nothing is known of a plain ACP agent, so it is taken to load nothing. */
function unknownLoads(start: Start): Load[] {
  const ledger = openLedger(start);
  for (const file of ledger.openAll(downFrom(start.root, start.folder), ['AGENTS.md'], { own: true }))
    ledger.record(file, verdict('unverified', 'nothing is known of what it loads'));
  return ledger.loads();
}

/** The agent's report settles which files it has. It gives no sizes, so the map still says how much of the last one. */
function corrected(loads: Load[], reported: string[]): Load[] {
  return loads.map((load) => {
    if (!reported.includes(load.real))
      return arrivesAtStart(load)
        ? { ...load, ...verdict('skipped', 'the agent says that it has not loaded this') }
        : load;
    const mayBeCut = load.flaw === 'codex-cut' && load.real === reported.at(-1);
    // Claude Code also lists files that its settings then hold back.
    const isHeldBack = load.excluded && load.flaw !== 'codex-untrusted';
    return mayBeCut || isHeldBack || isUtf16(load) ? load : { ...load, status: 'loaded', excluded: false };
  });
}

const startOfCutLine = ({ status, raw, loadedBytes }: Load): number =>
  status === 'truncated' && raw ? raw.lastIndexOf('\n', loadedBytes - 1) + 1 : 0;

export function missedFiles(request: MissedRequest, disk: Disk): MissedFiles {
  const { agent, root, env, args = [], trusted } = request;
  const home = realOrSame(homeOf(env), disk);
  const place = locate(request.folder, { projects: [root], home }, disk);
  const start = { ...place, home, env, args, trusted, disk, below: () => [] };

  const predicted = agent === 'acp' ? unknownLoads(start) : loadsOf(agent, start);
  const reported = request.reported?.map((path) => realOrSame(path, disk));
  const loads = reported ? corrected(predicted, reported) : predicted;
  const unmapped = reported?.filter((real) => !loads.some((load) => load.real === real)) ?? [];
  const native = new Set([...loads.filter(({ status }) => status === 'loaded').map(({ real }) => real), ...unmapped]);

  function reasonFor(load: Load): string {
    const name = AGENT_NAMES[agent];
    if (native.has(load.real)) return `${name} loads it by itself`;
    return `${name} ${load.status === 'unverified' ? 'may' : 'would'} miss ${load.status === 'truncated' ? 'its end' : 'it'}: ${load.reason}`;
  }

  // Excluding a link leaves its target free to arrive under its own name.
  const excluded = loads.filter(({ real }) => loads.every((other) => other.real !== real || other.excluded));
  const byPattern = agent === 'acp' ? undefined : RULES[agent].exclusions?.(start);

  const folders = downFrom(root, start.folder);
  const depthOf = ({ path }: Load) => folders.findLastIndex((at) => isInside(at, dirname(path)));
  // An unreadable file has no size, and stays in so that the payload can say why it is skipped.
  const isWanted = (load: Load) => load.own && (!isBlank(load) || load.flaw === 'file-unreadable');

  return {
    native: [...native],
    missed: loads
      .filter((load) => isWanted(load) && load.scope === 'project' && depthOf(load) >= 0)
      .sort((a, b) => depthOf(a) - depthOf(b))
      .map((load) => ({
        path: load.path,
        from: native.has(load.real) ? 0 : startOfCutLine(load),
        reason: reasonFor(load),
      })),

    exclusionOf: (path) =>
      loads.find((load) => load.path === path && load.excluded)?.reason ??
      excluded.find(({ real }) => real === realOrSame(path, disk))?.reason ??
      (native.has(path) ? undefined : byPattern?.(path)),
  };
}
