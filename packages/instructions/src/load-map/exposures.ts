import { openDisk } from '../disk.ts';
import type { MapRequest } from '../requests.ts';
import { AGENT_NAMES, type Exposure } from '../vocabulary.ts';
import { isUtf16, type Load, mayArrive } from './ledger.ts';
import { inProject } from './start.ts';
import { RULES, type Survey, survey } from './survey.ts';

/** Whether the project leads the agent to a file outside it, by a link, an import or a setting. */
export const leavesProject = ({ start }: Survey, load: Load): boolean =>
  mayArrive(load) &&
  // The agent itself asks about these, or drops them.
  load.flaw !== 'import-dropped' &&
  !inProject(start, load.real) &&
  inProject(start, load.namedBy ?? load.path) &&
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

/** What needs the user's yes before these agents start. Looks at the start-up files only. */
export function findExposures(request: MapRequest, disk = openDisk()): Exposure[] {
  const exposures = survey(request, 'start-up', disk).flatMap((surveyed) => [
    ...surveyed.loads.flatMap((load) => {
      const reason = reasonFor(surveyed, load);
      return reason ? { path: load.path, reason } : [];
    }),
    ...(RULES[surveyed.agent].exposures?.(surveyed.start) ?? []),
  ]);
  return [...new Map(exposures.map((exposure) => [`${exposure.path}\0${exposure.reason}`, exposure])).values()];
}
