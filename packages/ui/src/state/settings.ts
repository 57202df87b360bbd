import type { SettingsView } from '@preamble/contract';
import { create } from 'zustand';

/** Filled before the first render, and replaced by each `settings` event. */
export const useSettings = create<SettingsView>(() => ({
  providers: [],
  projects: [],
  entries: [],
  preferences: { theme: 'system', hiddenRows: [], mode: 'ask', notifications: true },
}));
