import type { LogItem, Thread } from '@preamble/contract';
import type { OpenDialog } from '../state/navigation.ts';

type FixIn = NonNullable<(LogItem & { kind: 'error' })['fixIn']>;

/** Where the user can mend what keeps a thread from starting. */
export const FIXES: Record<FixIn, { label: string; place(thread: Thread): OpenDialog }> = {
  providers: {
    label: 'Open provider settings',
    place: ({ provider }) => ({ type: 'settings', section: 'providers', providerId: provider }),
  },
  instructions: {
    label: 'Open instructions',
    place: ({ projectId }) => ({ type: 'settings', section: 'instructions', projectId }),
  },
  folder: { label: 'Choose another folder', place: ({ id }) => ({ type: 'move', threadId: id }) },
};
