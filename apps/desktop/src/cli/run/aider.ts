import { mapLoads } from '@preamble/instructions';
import { privateFile, type Terminal } from './terminal.ts';

export const aider: Terminal = async ({ provider: { args }, env, folder, scratch, text }) => {
  if (!text) return { args };
  // One --read hides the whole `read` list of Aider's configuration, so that is passed along.
  const files = mapLoads({ folder, agents: [{ agent: 'aider', env, args }] }).agents.flatMap((map) => map.files);
  const configured = files.filter(({ status }) => status === 'loaded').map(({ path }) => path);
  const read = [...configured, await privateFile(scratch, 'preamble.md', text)];
  return { args: [...read.flatMap((file) => ['--read', file]), ...args] };
};
