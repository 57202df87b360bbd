import { join } from 'node:path';
import { openDisk } from '../disk.ts';
import type { MapRequest } from '../requests.ts';
import { AGENT_NAMES, type Agent, type Exposure, type Place } from '../vocabulary.ts';
import { isUtf16, type Load, mayArrive } from './ledger.ts';
import { downFrom, inProject, projectLeadsTo } from './start.ts';
import { RULES, type Survey, survey } from './survey.ts';
import { foldersBelow, GENERATED, MOST_FOLDERS } from './walk.ts';

/** Whether the project leads the agent to a file outside it, by a link, an import or a setting. */
export const leavesProject = ({ start }: Survey, load: Load): boolean =>
  mayArrive(load) &&
  // The agent itself asks about these, or drops them.
  load.flaw !== 'import-dropped' &&
  !inProject(start, load.real) &&
  projectLeadsTo(start, load) &&
  // When the project is the home folder, the user's own files lie in it.
  (load.scope === 'project' || load.namedBy !== undefined);

function reasonFor(surveyed: Survey, load: Load): string | undefined {
  const { agent, start } = surveyed;
  const name = AGENT_NAMES[agent];
  if (leavesProject(surveyed, load))
    return load.scope === 'project'
      ? `${name} follows this link out of the project, to ${load.real}`
      : `${load.namedBy} makes ${name} load this from outside the project`;
  const isUnasked = start.trusted === false && load.scope === 'project' && (mayArrive(load) || isUtf16(load));
  return isUnasked && load.status !== 'skipped' ? `${name} cannot be kept from loading this` : undefined;
}

type ExposureRequest = Omit<MapRequest, 'agents'> & {
  agents: (Omit<MapRequest['agents'][number], 'agent'> & { agent: Agent })[];
  /** Leaves out what loads later, from below the start folder, and so needs no walk. */
  startOnly?: boolean;
};

const UNKNOWN = 'Preamble does not know what this program loads or runs from the repository, and cannot keep it out';
const TOO_MANY = `It has over ${MOST_FOLDERS} folders, so Preamble cannot list all that would be loaded from them`;

/** An agent loads from wherever it reads. A trusted project is taken to hide nothing among generated files. */
const notEntered = (trusted: boolean | undefined) => (trusted === false ? new Set(['.git']) : GENERATED);

/** What needs the user's yes before these agents get a message. */
export function findExposures(request: ExposureRequest, disk = openDisk()): Exposure[] {
  const agents = request.agents.flatMap(({ agent, ...start }) => (agent === 'acp' ? [] : { agent, ...start }));
  const { folder, trusted, startOnly } = request;
  const loadsBelow = agents
    .map(({ agent }) => RULES[agent].loadsBelow)
    .some((where) => where === 'any' || (where === 'trusted' && trusted !== false));
  let isCut = false;
  const bounds = { allBut: notEntered(trusted), onCut: () => (isCut = true) };
  const walk = (top: string) => (loadsBelow && !startOnly ? foldersBelow(top, disk, bounds) : () => []);

  const exposures = survey({ ...request, agents }, disk, walk).flatMap((surveyed) => [
    ...surveyed.loads.flatMap((load) => {
      const reason = reasonFor(surveyed, load);
      return reason ? { path: load.path, reason } : [];
    }),
    ...(RULES[surveyed.agent].exposures?.(surveyed.start) ?? []),
  ]);
  if (trusted === false && isCut) exposures.push({ path: folder, reason: TOO_MANY });
  if (trusted === false && agents.length < request.agents.length) exposures.push({ path: folder, reason: UNKNOWN });
  return [...new Map(exposures.map((exposure) => [`${exposure.path}\0${exposure.reason}`, exposure])).values()];
}

/** The repository's settings, hooks and plugins for any agent, from its root down to the start folder. */
export function findSettings({ root, folder }: Place, disk = openDisk()): string[] {
  const names = [...new Set(Object.values(RULES).flatMap(({ settings }) => settings))];
  return downFrom(root, folder)
    .flatMap((at) => names.map((name) => join(at, name)))
    .filter((path) => disk.stat(path).ok);
}
