import type { Thread } from '@preamble/contract';
import { toast } from '../controls/toasts.ts';
import { call } from '../state/shell.ts';
import { flushFields } from './flush.ts';

interface Scope {
  owner: string;
  name: string;
}

/** The memories that a thread gets, narrowest first. */
export const scopesOf = ({ id, projectId }: Thread): [Scope, ...Scope[]] => [
  { owner: id, name: 'this thread' },
  { owner: projectId, name: 'this project' },
  { owner: 'global', name: 'every project' },
];

export async function remember({ owner, name }: Scope, text: string): Promise<void> {
  const field = { owner, name: 'memory' } as const;
  await flushFields();
  const before = await call('field.get', field);
  const after = await call('field.append', { ...field, text });
  toast(`Remembered for ${name}`, {
    async undo() {
      const { saved } = await call('field.save', { ...field, text: before.text, base: after.revision });
      if (!saved) throw new Error('The memory has changed since. Remove the lines there.');
    },
  });
}
