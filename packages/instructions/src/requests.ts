import type { Environment, NamedAgent, Settings, ThreadFields } from './vocabulary.ts';

export interface AssembleRequest {
  settings: Settings;
  /** The start folder. Without one, the payload is that of no project. */
  folder?: string | undefined;
  /** Provider ids. Several give the union, each part once. */
  providers: string[];
  /** The user's environment. Each provider's own is laid over it. */
  env: Environment;
  thread?: ThreadFields | undefined;
  /** Trusts the project for this call. */
  trust?: boolean | undefined;
  /** The files that the running agent says it loaded. They win over the load map. */
  reported?: string[] | undefined;
}

export interface MapRequest {
  /** The start folder. */
  folder: string;
  /** Each agent with the environment and arguments that it is started with. */
  agents: { agent: NamedAgent; env: Environment; args?: string[] | undefined }[];
  /** The project that the folder belongs to. It matters only outside git. */
  project?: string | undefined;
  /** Maps the start that Preamble gives an agent in a trusted or untrusted project. Absent: a start without Preamble. */
  trusted?: boolean | undefined;
}
