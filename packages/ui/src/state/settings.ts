import { DEFAULT_PREFERENCES, type SettingsView } from '@preamble/contract';
import { create } from 'zustand';

/** Filled before the first render, and replaced by each `settings` event. */
export const useSettings = create<SettingsView>(() => ({
  providers: [],
  projects: [],
  entries: [],
  preferences: DEFAULT_PREFERENCES,
}));
