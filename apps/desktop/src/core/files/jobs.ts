// The file work of the app. It runs in the reader's worker, so that a slow disk never holds up the window.
import type { Environment, Exposure, NamedAgent, Output, Payload, Provider, ThreadFields } from '@preamble/contract';
import {
  type AssembleRequest,
  assemble,
  completePath,
  type Disk,
  describeChanges,
  findExposures,
  findProblems,
  findSettings,
  locate,
  mapLoads,
  providerEnvironment,
  worktreesOf,
} from '@preamble/instructions';
import { diffOf } from '../diff.ts';
import { findMentions } from './mentions.ts';

interface Assembly {
  payload: Payload;
  /** Each file that the agent loads by itself, in a form that shows later whether it changed. */
  native: Record<string, string>;
}

interface StartRequest {
  folder: string;
  project: string;
  provider: Provider;
  env: Environment;
  trusted: boolean;
  startOnly?: boolean;
}

const isNamed = (provider: Provider): provider is Provider & { agent: NamedAgent } => provider.agent !== 'acp';

const asStarted = <Each extends Provider>(providers: Each[], env: Environment) =>
  providers.map((each) => ({
    agent: each.agent as Each['agent'],
    args: each.args,
    env: providerEnvironment(each, env).env,
  }));

const exposures = ({ provider, env, ...start }: StartRequest, disk: Disk): Exposure[] =>
  findExposures({ ...start, agents: asStarted([provider], env) }, disk);

function assembly(request: AssembleRequest, disk: Disk): Assembly {
  const payload = assemble(request, disk);
  const native = payload.parts
    .filter(({ status }) => status === 'native')
    .map(({ source, origin }) => {
      // The user's own agent files are measured, not read.
      const found = origin === 'repository' ? disk.text(source) : disk.stat(source);
      if (!found.ok) return [source, found.cause];
      return [source, typeof found.value === 'string' ? found.value : `Saved at ${found.value.mtime.toISOString()}`];
    });
  return { payload, native: Object.fromEntries(native) };
}

interface StandingRequest extends AssembleRequest {
  delivered: Payload | undefined;
  /** A running session that keeps its text: its own fields, and the native files as it found them. */
  kept: { thread: ThreadFields; native: Assembly['native'] } | undefined;
}

const withNative = (text: string, native: Assembly['native']) =>
  [text, ...Object.entries(native).map(([file, content]) => `[${file}, loaded by the agent]\n${content}`)].join('\n\n');

export const jobs = {
  payload: (request: AssembleRequest, disk: Disk) => assemble(request, disk),

  standing({ delivered, kept, ...request }: StandingRequest, disk: Disk) {
    const payload = assemble(request, disk);
    const before = delivered?.text ?? '';
    // With the session's own fields, so that what the agent wrote since is not taken for a change on disk.
    const now = kept && assembly({ ...request, thread: kept.thread }, disk);
    return {
      payload,
      diff: now
        ? diffOf(withNative(before, kept.native), withNative(now.payload.text, now.native))
        : diffOf(before, payload.text),
      changedBytes: delivered ? Buffer.byteLength(describeChanges(delivered, payload)) : 0,
    };
  },

  session: (request: AssembleRequest & StartRequest, disk: Disk) => ({
    ...assembly(request, disk),
    forSubagents: assemble({ ...request, thread: undefined }, disk).text,
    /** Only those of the start: the rest take a walk, which no start waits for. */
    exposures: exposures({ ...request, startOnly: true }, disk),
  }),

  exposures,

  map(request: AssembleRequest & { folder: string; home: string }, disk: Disk): Output<'project.map'> {
    const { settings, env, home } = request;
    const place = locate(request.folder, { projects: settings.projects.map(({ path }) => path), home }, disk);
    const providers = settings.providers.filter(({ id }) => request.providers.includes(id)).filter(isNamed);
    const mapped = { folder: place.folder, project: place.project, agents: asStarted(providers, env), trusted: true };
    const { agents } = mapLoads(mapped, disk);
    const columns = providers.map(({ id, agent }, index) => {
      const { parts } = assemble({ settings, env, folder: place.folder, providers: [id], trust: true }, disk);
      const adds = parts.filter(({ status, kind }) => status === 'sent' && kind === 'file');
      return { provider: id, agent, files: agents[index]?.files ?? [], adds };
    });
    return { place, columns, findings: findProblems(mapped, disk), settings: findSettings(place, disk) };
  },

  locate: ({ folder, ...known }: { folder: string; projects: string[]; home: string }, disk: Disk) =>
    locate(folder, known, disk),
  worktrees: (project: string, disk: Disk) => worktreesOf(project, disk),
  mentions: findMentions,
  complete: (query: Parameters<typeof completePath>[0], disk: Disk) => completePath(query, disk),
};

export type Job = keyof typeof jobs;
export type JobInput<Name extends Job> = Parameters<(typeof jobs)[Name]>[0];
export type JobOutput<Name extends Job> = ReturnType<(typeof jobs)[Name]>;
