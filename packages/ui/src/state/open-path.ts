import { report } from '../controls/toasts.ts';
import { useSettings } from './settings.ts';
import { call } from './shell.ts';

/** Opens a file or folder in the user's editor. */
export function openPath(path: string, line?: number): void {
  call('shell.openPath', { path, line, editor: useSettings.getState().preferences.editor }).catch(report);
}
