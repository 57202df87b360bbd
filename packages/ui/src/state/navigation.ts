import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type SettingsSection =
  'instructions' | 'memory' | 'providers' | 'projects' | 'thread-details' | 'appearance' | 'general' | 'data';

export type OpenDialog =
  | {
      type: 'settings';
      section?: SettingsSection;
      projectId?: string;
      entryId?: string | undefined;
      providerId?: string;
    }
  | { type: 'add-project'; folder?: string }
  /** With `parentId`, a delegated child. */
  | { type: 'new-thread'; projectId?: string; folder?: string; provider?: string; parentId?: string }
  | { type: 'palette' | 'search' }
  /** The side panels, where the window is too narrow to hold them. */
  | { type: 'sidebar' | 'details' }
  | { type: 'rename' | 'move' | 'model' | 'fork'; threadId: string }
  | { type: 'remember'; threadId: string; text: string };

interface Navigation {
  threadId: string | null;
  /** The log item that the thread opens at; null opens it at the end. */
  itemId: number | null;
  /** Counts selections, so that choosing the open thread or search hit again goes there again. */
  visit: number;
  dialog: OpenDialog | null;
  detailsOpen: boolean;
}

export const useNavigation = create<Navigation>()(
  persist((): Navigation => ({ threadId: null, itemId: null, visit: 0, dialog: null, detailsOpen: true }), {
    name: 'navigation',
    partialize: ({ threadId, detailsOpen }) => ({ threadId, detailsOpen }),
  }),
);

/** Shows a thread, and closes any dialog over it. */
export const selectThread = (threadId: string | null, itemId: number | null = null): void =>
  void useNavigation.setState(({ visit }) => ({ threadId, itemId, visit: visit + 1, dialog: null }));

export const openDialog = (dialog: OpenDialog): void => void useNavigation.setState({ dialog });

export const closeDialog = (): void => void useNavigation.setState({ dialog: null });

/** The open dialog, if it is of this type. */
export const useDialog = <Type extends OpenDialog['type']>(type: Type) =>
  useNavigation(({ dialog }) => (dialog?.type === type ? (dialog as OpenDialog & { type: Type }) : null));
