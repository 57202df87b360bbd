import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Provider } from '@preamble/contract';
import type { Launch } from '../../core/agents/acp/profile.ts';

export interface Start extends Launch {
  /** Resolved. Its `args` end with those that the user gave to `run`. */
  provider: Provider;
  note(text: string): void;
}

/** How an agent's own CLI is given a payload. Rejects, with what to do, if there is no safe way. */
export type Terminal = (start: Start) => Promise<{ args: string[]; env?: Record<string, string> }>;

export async function privateFile(folder: string, name: string, text: string): Promise<string> {
  const file = path.join(folder, name);
  await writeFile(file, text, { mode: 0o400 });
  return file;
}
