// Step 1: whom the payload is for, and in which project.
import { type Disk, openDisk } from '../disk.ts';
import { absolute, homeOf } from '../paths.ts';
import { locate, projectNamedBy } from '../place.ts';
import type { AssembleRequest } from '../requests.ts';
import {
  defaultProvider,
  type Environment,
  NAMED_AGENTS,
  type Place,
  type ProjectSettings,
  type Provider,
  type Settings,
} from '../vocabulary.ts';

export interface Scope {
  disk: Disk;
  env: Environment;
  home: string;
  /** Sorted by id, so that a union does not depend on the order of asking. */
  providers: Provider[];
  place: Place | null;
  project: ProjectSettings | undefined;
  trusted: boolean;
  /** Whether a path in the settings names this project. */
  isHere(path: string): boolean;
}

/** Throws an Error for the user if there is none. */
export function findProvider(settings: Pick<Settings, 'providers'>, id: string): Provider {
  const all = [...settings.providers, ...NAMED_AGENTS.map(defaultProvider)];
  const provider = all.find((candidate) => candidate.id === id);
  if (provider) return provider;
  throw new Error(
    `There is no provider "${id}". Choose from: ${[...new Set(all.map((known) => known.id))].join(', ')}.`,
  );
}

export function scopeOf(request: Omit<AssembleRequest, 'thread' | 'reported'>, disk: Disk): Scope {
  const { settings, env, folder } = request;
  if (request.providers.length === 0) throw new Error('Name at least one provider.');
  const providers = [...new Set(request.providers)].sort().map((id) => findProvider(settings, id));
  const home = homeOf(env);
  const known = { projects: settings.projects.map(({ path }) => path), home };
  const place = folder === undefined ? null : locate(folder, known, disk);
  const isHere = (path: string) => place !== null && projectNamedBy(path, home, disk) === place.project;
  const project =
    settings.projects.find(({ path }) => absolute(path, home, home) === place?.project) ??
    settings.projects.find(({ path }) => isHere(path));
  const trusted = place !== null && (request.trust || project?.trusted === true);
  return { disk, env, home, providers, place, project, trusted, isHere };
}

/** The real start folder, and whether its project is trusted, as `assemble` sees them. */
export function standingOf(request: AssembleRequest & { folder: string }, disk = openDisk()) {
  const { place, trusted } = scopeOf(request, disk);
  return { folder: place?.folder ?? request.folder, trusted };
}
