import { openDisk } from '../disk.ts';
import type { MapRequest } from '../requests.ts';
import type { LoadMap } from '../vocabulary.ts';
import { survey } from './survey.ts';

/** What each agent loads by itself, and what it does not and why. Throws an Error for the user if there is no such folder. */
export function mapLoads(request: MapRequest, disk = openDisk()): LoadMap {
  return {
    agents: survey(request, disk).map(({ agent, loads }) => ({
      agent,
      files: loads.map(({ path, scope, status, bytes, loadedBytes, reason }) => ({
        path,
        scope,
        status,
        bytes,
        loadedBytes,
        reason,
      })),
    })),
  };
}
