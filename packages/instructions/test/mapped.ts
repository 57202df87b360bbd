// The load map of the scratch repository `shop`, in few words.
import { relative, resolve } from 'node:path';
import { findExposures, findProblems, type MapRequest, mapLoads, NAMED_AGENTS, type NamedAgent } from '../src/index.ts';
import { createWorld } from './world.ts';

interface Options {
  /** The start folder, from the root of the repository. */
  in?: string;
  env?: Record<string, string>;
  args?: string[];
  trusted?: boolean;
}

export function createMapped(...files: Parameters<typeof createWorld>) {
  const world = createWorld(...files);
  const short = (path: string) => (path.includes('://') ? path : relative(world.shop, path));
  const request = (agents: NamedAgent | readonly NamedAgent[], options: Options = {}): MapRequest => ({
    folder: world.folder(resolve(world.shop, options.in ?? '.')),
    agents: [agents].flat().map((agent) => ({ agent, env: { ...world.env, ...options.env }, args: options.args })),
    trusted: options.trusted,
  });
  const rows = (agent: NamedAgent, options?: Options) => mapLoads(request(agent, options)).agents[0].files;
  return {
    ...world,
    request,
    rows,
    statuses: (agent: NamedAgent, options?: Options) =>
      Object.fromEntries(rows(agent, options).map(({ path, status }) => [short(path), status])),
    findings: (agents: NamedAgent | readonly NamedAgent[] = NAMED_AGENTS, options?: Options) =>
      findProblems(request(agents, options)).map(({ severity, code, path }) => `${severity} ${code} ${short(path)}`),
    exposed: (agent: NamedAgent, options?: Options) =>
      findExposures(request(agent, options)).map(({ path }) => short(path)),
  };
}

export const rule = (head: string, body = 'Keep it short.') => `---\n${head}\n---\n${body}\n`;
