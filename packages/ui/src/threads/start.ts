import type { Input } from '@preamble/contract';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { hasDraft } from '../composer/drafts.ts';
import { report } from '../controls/toasts.ts';
import { flushFields } from '../fields/flush.ts';
import { call } from '../state/shell.ts';
import { openThread } from './actions.ts';

/** By project. One that a script launched is never here: the script may still come back to it. */
const useLastStarted = create<Record<string, string>>()(persist(() => ({}), { name: 'last-started' }));

/** Opens a new thread. It takes the place of the project's last, if that was set up alike and left blank. */
export async function startThread(input: Input<'thread.launch'>): Promise<void> {
  await flushFields();
  const thread = await call('thread.launch', input);
  openThread(thread);
  const last = useLastStarted.getState()[thread.projectId];
  useLastStarted.setState({ [thread.projectId]: thread.id });
  if (last && !hasDraft(last)) call('thread.discard', { id: last, twin: thread.id }).catch(report);
}
