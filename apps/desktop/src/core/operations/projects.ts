import { Failure, NAMED_AGENTS, type Place, type Project } from '@preamble/contract';
import { announceThread, changeSettings } from '../announce.ts';
import type { Context } from '../context.ts';
import {
  addProject,
  deleteProject,
  getProject,
  listProjects,
  moveProject,
  projectAt,
  setTrust,
} from '../store/projects.ts';
import { settingsOf } from '../store/settings.ts';
import { listThreads } from '../store/threads.ts';
import type { Handlers } from './handlers.ts';

export const locateFolder = ({ db, read, userHome }: Context, folder: string): Promise<Place> =>
  read('locate', { folder, projects: listProjects(db).map(({ path }) => path), home: userHome });

/** A folder that is in no known project gets one, untrusted. */
export const projectFor = (core: Context, place: Place): Project =>
  projectAt(core.db, place.project) ?? changeSettings(core, () => addProject(core.db, place.project, false));

const threadsOf = ({ db }: Context, projectId: string) =>
  listThreads(db).flatMap((thread) => (thread.projectId === projectId ? thread.id : []));

export const projects = {
  async 'project.locate'({ folder }, core) {
    const place = await locateFolder(core, folder);
    return { place, known: projectAt(core.db, place.project) ?? null };
  },

  async 'project.add'({ folder, trusted }, core) {
    const place = await locateFolder(core, folder);
    return changeSettings(core, () => {
      const { id } = projectAt(core.db, place.project) ?? addProject(core.db, place.project, trusted);
      setTrust(core.db, id, trusted);
      return getProject(core.db, id);
    });
  },

  async 'project.update'({ id, trusted, path }, core) {
    const { db } = core;
    const place = path === undefined ? undefined : await locateFolder(core, path);
    const other = place && projectAt(db, place.project);
    if (other && other.id !== id) throw new Failure('conflict', `${other.path} is already the project ${other.name}.`);
    changeSettings(core, () => {
      const project = getProject(db, id);
      const elsewhere = place !== undefined && place.project !== project.path;
      if (elsewhere) setTrust(db, id, false);
      if (trusted !== undefined) setTrust(db, id, trusted);
      if (place) moveProject(db, project, place.project);
    });
    if (place) for (const thread of threadsOf(core, id)) announceThread(core, thread);
    await core.runs.endDistrusted();
  },

  async 'project.delete'({ id }, core) {
    const threads = threadsOf(core, id);
    await core.runs.end(threads);
    changeSettings(core, () => deleteProject(core.db, id));
    for (const thread of threads) core.emit({ type: 'thread-deleted', id: thread });
  },

  'project.worktrees': ({ id }, { db, read }) => read('worktrees', getProject(db, id).path),

  async 'project.map'({ folder, providers = [...NAMED_AGENTS] }, { db, read, userEnv, userHome }) {
    return read(
      'map',
      { folder, providers, env: await userEnv(), settings: settingsOf(db), home: userHome },
      { watch: true },
    );
  },
} satisfies Partial<Handlers>;
