import {
  type Entry,
  Failure,
  messageOf,
  type Provider,
  reaches,
  type Thread,
  type ThreadFields,
} from '@preamble/contract';
import type { Context } from '../context.ts';
import type { JobOutput } from '../files/jobs.ts';
import { userRevisionOf } from '../store/fields.ts';
import { getProject, withoutConsent } from '../store/projects.ts';
import { findProvider, type StoredProvider } from '../store/providers.ts';
import { fieldsOf, settingsOf } from '../store/settings.ts';
import { getThread } from '../store/threads.ts';

/** Why a session cannot start, and where in the window to mend it. */
export class Refusal extends Failure {
  readonly fixIn: 'providers' | 'instructions' | 'folder';

  constructor(fixIn: Refusal['fixIn'], cause: unknown) {
    super('failed', messageOf(cause));
    this.fixIn = fixIn;
  }
}

/** All that the store says about a thread's next session. No file is read for it. */
export interface Inputs {
  thread: Thread;
  stored: StoredProvider;
  trusted: boolean;
  settings: ReturnType<typeof settingsOf>;
  fields: ThreadFields;
  /** Equal while the agent's process would be started the same way. */
  launchKey: string;
  /** Equal while the user has saved nothing that bears on this thread. What the agent writes does not count. */
  key: string;
}

export type Plan = Inputs & JobOutput<'session'>;

const meantFor = (provider: Provider, entries: Entry[]) => entries.filter((entry) => reaches(entry.for, provider));

export function inputsOf({ db }: Context, threadId: string): Inputs {
  const thread = getThread(db, threadId);
  const stored = findProvider(db, thread.provider);
  if (!stored) {
    throw new Refusal(
      'providers',
      `The provider ${thread.provider} was deleted. Add it again, or fork this thread to another.`,
    );
  }
  const { path, trusted } = getProject(db, thread.projectId);
  const settings = settingsOf(db);
  const launchKey = JSON.stringify([
    stored,
    trusted,
    thread.folder,
    thread.mode,
    thread.model,
    thread.agentWritesMemory,
  ]);
  const scopes = [settings, ...settings.projects.filter((project) => project.path === path)];
  const saved = scopes.map(({ entries, memory }) => [meantFor(stored.provider, entries), memory]);
  const key = JSON.stringify([launchKey, saved, userRevisionOf(db, threadId)]);
  return {
    thread,
    stored,
    trusted,
    settings,
    launchKey,
    key,
    fields: fieldsOf(db, threadId),
  };
}

/** The request for the library. Preview, standing and delivery all go through it. */
export async function requestOf(core: Context, inputs: Inputs, reported: string[] | null | undefined) {
  const { thread, settings, fields } = inputs;
  const env = await core.userEnv();
  return {
    settings,
    env,
    folder: thread.folder,
    providers: [thread.provider],
    thread: fields,
    reported: reported ?? undefined,
  };
}

/** Reads the files. `reported` is what a running agent says it loaded. */
export async function planSession(core: Context, inputs: Inputs, reported?: string[] | null): Promise<Plan> {
  const { thread, stored, trusted, settings } = inputs;
  const projects = settings.projects.map(({ path }) => path);
  const place = await core.read('locate', { folder: thread.folder, projects, home: core.userHome }).catch((error) => {
    throw new Refusal('folder', error);
  });
  // Trust was given to a project, not to whatever has come to lie at this path since.
  if (place.project !== getProject(core.db, thread.projectId).path) {
    throw new Refusal(
      'folder',
      `${thread.folder} now belongs to the project ${place.project}. Choose the thread's folder again.`,
    );
  }
  const request = await requestOf(core, inputs, reported);
  const read = await core.read('session', { ...request, project: place.project, provider: stored.provider, trusted });
  if (read.payload.refusal) throw new Refusal('instructions', read.payload.refusal);
  return { ...inputs, ...read, exposures: withoutConsent(core.db, thread.projectId, read.exposures) };
}
