// Step 1: whom the payload is for, and in which project.
import { type Disk, openDisk } from '../disk.ts';
import { absolute, homeOf } from '../paths.ts';
import { locate, placeNamedBy, worktreesOf } from '../place.ts';
import type { AssembleRequest } from '../requests.ts';
import {
  defaultProvider,
  type Entry,
  type Environment,
  NAMED_AGENTS,
  type Place,
  type ProjectSettings,
  type Provider,
  reaches,
  type Settings,
} from '../vocabulary.ts';

export interface Scope {
  disk: Disk;
  env: Environment;
  home: string;
  /** Sorted by id, so that a union does not depend on the order of asking. */
  providers: Provider[];
  place: Place | null;
  /** The project's own, if the settings know it. */
  entries: Entry[];
  memory: string;
  trusted: boolean;
  /** Whether a path in the settings names this project. */
  isHere(path: string): boolean;
  /** Whether these filters reach any provider of the settings, asked for or not. */
  reachesAnyone(filters: Entry['for']): boolean;
}

const allProviders = ({ providers }: Pick<Settings, 'providers'>) => [
  ...providers,
  ...NAMED_AGENTS.map(defaultProvider),
];

/** Throws an Error for the user if there is none. */
export function findProvider(settings: Pick<Settings, 'providers'>, id: string): Provider {
  const all = allProviders(settings);
  const provider = all.find((candidate) => candidate.id === id);
  if (provider) return provider;
  throw new Error(
    `There is no provider "${id}". Choose from: ${[...new Set(all.map((known) => known.id))].join(', ')}.`,
  );
}

type Located = ProjectSettings & Place;

/** The settings may name a repository by several of its checkouts, or failing that, by a folder in it. */
function recordsOf({ project }: Place, all: ProjectSettings[], home: string, disk: Disk): Located[] {
  const pathOf = ({ path }: ProjectSettings) => absolute(path, home, home);
  const checkouts = worktreesOf(project, disk).map(({ path }) => path);
  // Where the names suffice, other projects' folders are left alone: one may be on a dead mount.
  const byName = all.filter((record) => checkouts.includes(pathOf(record)));
  const records = (byName.map(pathOf).includes(project) ? byName : all)
    .map((record) => ({ ...record, ...placeNamedBy(record.path, home, disk) }))
    .filter((record) => record.project === project);
  const whole = records.filter(({ folder, root }) => folder === root);
  return whole.length > 0 ? whole : records;
}

/** What is said of the main checkout decides. */
const isTrusted = (records: Located[]): boolean =>
  records.find(({ folder, project }) => folder === project)?.trusted ?? records.some(trustsRepository);

function trustsRepository({ trusted, folder, root }: Located): boolean {
  if (!trusted || folder === root) return trusted;
  throw new Error(
    `The project ${folder} is only a folder of the repository ${root}. Trust is given to a whole repository: name its root.`,
  );
}

export function scopeOf(request: Omit<AssembleRequest, 'thread' | 'reported'>, disk: Disk): Scope {
  const { settings, env, folder } = request;
  if (request.providers.length === 0) throw new Error('Name at least one provider.');
  const providers = [...new Set(request.providers)].sort().map((id) => findProvider(settings, id));
  const home = homeOf(env);
  const projects = [
    ...settings.projects.map(({ path }) => path),
    ...settings.entries.flatMap(({ offIn = [] }) => offIn),
  ];
  const place = folder === undefined ? null : locate(folder, { projects, home }, disk);
  const records = place ? recordsOf(place, settings.projects, home, disk) : [];
  return {
    disk,
    env,
    home,
    providers,
    place,
    entries: records.flatMap(({ entries }) => entries),
    memory: records.flatMap(({ memory }) => memory || []).join('\n\n'),
    trusted: place !== null && (request.trust || isTrusted(records)),
    reachesAnyone: (filters) => allProviders(settings).some((provider) => reaches(filters, provider)),
    isHere: (path) => place !== null && placeNamedBy(path, home, disk).project === place.project,
  };
}

/** The real start folder, and whether its project is trusted, as `assemble` sees them. */
export function standingOf(request: AssembleRequest & { folder: string }, disk = openDisk()) {
  const { place, trusted } = scopeOf(request, disk);
  return { folder: place?.folder ?? request.folder, trusted };
}
