// The settings of Claude Code that bear on what it loads.
import { join, resolve, sep } from 'node:path';
import { matcherOf } from '../patterns.ts';
import { lastValueAt, parse, readSettings, stringsIn, valueAt } from '../settings.ts';
import { isOn, optionValues, pathIn, type Start } from '../start.ts';

const MANAGED: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};
const PLUGIN_IDS = ['agents-md@builtin', 'cc-plugin-agents-md@builtin'];

export type SettingSource = 'user' | 'project' | 'local';

export function claudeSettings(start: Start) {
  const { folder, project, home, env, args, disk } = start;
  const managedFolder = MANAGED[process.platform] ?? '/etc/claude-code';
  const moved = pathIn(start, 'CLAUDE_CONFIG_DIR');
  const userFolder = moved ?? join(home, '.claude');
  const sources = start.trusted === false ? ['user'] : optionValues(args, '--setting-sources').at(-1)?.split(',');
  const uses = (source: SettingSource) => sources?.includes(source) ?? true;

  const read = (...path: string[]) => readSettings('json', resolve(...path), disk);
  const user = uses('user') ? [read(userFolder, 'settings.json')] : [];
  const ofProject = [
    uses('project') && read(folder, '.claude/settings.json'),
    ...[folder, project].map((at) => uses('local') && read(at, '.claude/settings.local.json')),
  ];
  const overriding = [
    ...optionValues(args, '--settings').map((value) => parse('json', value) ?? read(folder, value)),
    read(managedFolder, 'managed-settings.json'),
  ];
  const layers = [...user, ...ofProject, ...overriding];
  const ofPlugin = (table: string, ...keys: string[]) =>
    PLUGIN_IDS.map((id) => lastValueAt([...user, ...overriding], table, id, ...keys)).find((set) => set !== undefined);

  const excludes = layers.flatMap((layer) => stringsIn(valueAt(layer, 'claudeMdExcludes')));
  const matches = matcherOf(excludes);
  const variable = 'CLAUDE_CODE_DISABLE_CLAUDE_MDS';

  return {
    managedFolder,
    userFolder,
    uses,
    /** The flag or variable that turns off every instruction file. */
    switchedOffBy: isOn(lastValueAt(layers, 'env', variable) ?? env[variable])
      ? variable
      : args.find((arg) => arg === '--bare' || arg === '--safe-mode'),
    /** A project's settings cannot change it. */
    mode: ofPlugin('enabledPlugins') === false ? 'claude-md' : ofPlugin('pluginConfigs', 'options', 'instructionFiles'),
    isExcluded: (path: string) => matches(path.replaceAll(sep, '/')),
    /** Whether the user once said yes, in a terminal, to imports from outside the start folder. */
    allowsOutside: () =>
      valueAt(read(moved ?? home, '.claude.json'), 'projects', project, 'hasClaudeMdExternalIncludesApproved') === true,
  };
}
