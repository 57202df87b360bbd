import type { Project, ProviderRecord } from '@preamble/contract';
import { type OpenDialog, openDialog, useDialog, useNavigation } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { useThreads } from '../state/threads.ts';

type Place = Omit<OpenDialog & { type: 'settings' }, 'type'>;

/** Moves within Settings. The chosen project and provider carry over from section to section. */
export function goTo(place: Place): void {
  const { dialog } = useNavigation.getState();
  if (dialog?.type === 'settings') openDialog({ ...dialog, ...place });
}

/** What Settings is showing; until the user chooses, the open thread's project and provider. */
export function useSelection(): { project: Project | undefined; provider: ProviderRecord | undefined } {
  const dialog = useDialog('settings');
  const threadId = useNavigation(({ threadId }) => threadId);
  const thread = useThreads(({ list }) => list.find(({ id }) => id === threadId));
  const { projects, providers } = useSettings();
  return {
    project: projects.find(({ id }) => id === (dialog?.projectId ?? thread?.projectId)) ?? projects[0],
    provider: providers.find(({ id }) => id === (dialog?.providerId ?? thread?.provider)) ?? providers[0],
  };
}
