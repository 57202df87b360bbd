// The user's own files, and the settings and variables that change what each agent loads.
import { posix as path } from 'node:path';
import { stringify as toToml } from 'smol-toml';
import type { Dice } from './dice.ts';
import type { Author } from './generate.ts';
import { type Layout, MAIN } from './layout.ts';

export function addSettings({ root, start, env }: Layout, { chance, pick }: Dice, write: Author): void {
  const json = (name: string, value: object) => write.put(name, { text: JSON.stringify(value) });
  const maybe = <T>(odds: number, value: T) => (chance(odds) ? value : undefined);
  const anyFolder = () => pick(root, root, start, MAIN);

  /** An agent's own folder, which a variable sometimes moves. A decoy stays where it was. */
  function userFolder(usual: string, variable: string, below: string, names: string[]) {
    let folder = `home/${usual}`;
    if (chance(0.12)) {
      write.plain(`${folder}/${names[0]}`);
      env[variable] = `$ROOT/home/moved-${variable}`;
      folder = path.join(`home/moved-${variable}`, below);
    }
    for (const name of names) {
      if (chance(0.2)) write.instructions(`${folder}/${name}`);
      else if (chance(0.05)) write.put(`${folder}/${name}`, { text: pick('', '\n') });
    }
    return folder;
  }

  const claude = userFolder('.claude', 'CLAUDE_CONFIG_DIR', '', ['CLAUDE.md', 'rules/mine.md', 'AGENTS.md']);
  const claudeSettings = (odds: number) => {
    const instructionFiles = pick('claude-md-and-agents-md', 'claude-md-and-agents-md', 'claude-md', 'managed-only');
    const exclude = () =>
      pick(
        '**/CLAUDE.local.md',
        `$ROOT/${anyFolder()}/CLAUDE.md`,
        '**/rules/**',
        '**/docs/*',
        'CLAUDE.md',
        '**/AGENTS.md',
      );
    return {
      pluginConfigs: maybe(odds, { 'agents-md@builtin': { options: { instructionFiles } } }),
      claudeMdExcludes: maybe(odds, [exclude(), exclude()]),
    };
  };
  json(`${claude}/settings.json`, claudeSettings(0.18));
  if (chance(0.2)) json(`${anyFolder()}/.claude/${pick('settings', 'settings.local')}.json`, claudeSettings(0.8));
  if (chance(0.02)) env.CLAUDE_CODE_DISABLE_CLAUDE_MDS = '1';

  const codex = userFolder('.codex', 'CODEX_HOME', '', ['AGENTS.md', 'AGENTS.override.md']);
  const codexSettings = (odds: number) => ({
    project_doc_max_bytes: maybe(odds, pick(0, 2_000, 16_384, 65_536)),
    project_doc_fallback_filenames: maybe(odds, pick(['CLAUDE.md'], ['TEAM.md', 'GEMINI.md'], ['.claude/CLAUDE.md'])),
    project_root_markers: maybe(odds / 2, pick([], ['package.json'], ['.hg', '.git'])),
  });
  const projects = maybe(0.4, { [`$ROOT/${anyFolder()}`]: { trust_level: pick('trusted', 'trusted', 'untrusted') } });
  write.put(`${codex}/config.toml`, { text: toToml({ ...codexSettings(0.2), projects }) });
  if (chance(0.25)) write.put(`${anyFolder()}/.codex/config.toml`, { text: toToml(codexSettings(0.6)) });
  if (chance(0.5)) json(`${pick(root, start, path.dirname(start))}/package.json`, {});

  const gemini = userFolder('.gemini', 'GEMINI_CLI_HOME', '.gemini', ['GEMINI.md', 'AGENTS.md']);
  const context = (odds: number) => ({
    fileName: maybe(odds, pick<unknown>('AGENTS.md', ['AGENTS.md', 'GEMINI.md'], ['TEAM.md', 'CLAUDE.md'])),
    memoryBoundaryMarkers: maybe(odds / 4, pick([], ['package.json'])),
    importFormat: maybe(odds / 4, 'flat'),
    includeDirectories: maybe(odds / 4, ['$ROOT/library']),
  });
  write.plain('library/GEMINI.md');
  json(`${gemini}/settings.json`, {
    context: context(0.3),
    security: maybe(0.06, { folderTrust: { enabled: false } }),
  });
  if (chance(0.25))
    write.put(`${anyFolder()}/.gemini/settings.json`, {
      text: `// Shared\n${JSON.stringify({ context: context(0.8) })}`,
    });
  json(`${gemini}/trustedFolders.json`, {
    ...maybe(0.85, pick({ [`$ROOT/${root}`]: 'TRUST_FOLDER' }, { '$ROOT/work/other': 'TRUST_PARENT' })),
    ...maybe(0.15, { [`$ROOT/${pick(start, root, 'work')}`]: 'DO_NOT_TRUST' }),
  });
  if (chance(0.06)) env.GEMINI_CLI_TRUST_WORKSPACE = pick('true', 'false');

  const [variable, below] = pick(['XDG_CONFIG_HOME', 'opencode'], ['OPENCODE_CONFIG_DIR', '']);
  const opencode = userFolder('.config/opencode', variable, below, ['AGENTS.md']);
  const listed = () =>
    pick(
      'docs/*.md',
      '.cursor/rules/*.mdc',
      'TEAM.md',
      '*/*/AGENTS.md',
      '.claude/rules/**/*.md',
      '~/notes.md',
      'gone.md',
    );
  const instructions = () => ({ instructions: [listed(), listed()] });
  if (chance(0.35))
    json(`${anyFolder()}/${pick('opencode.json', 'opencode.jsonc', '.opencode/opencode.json')}`, instructions());
  if (chance(0.1)) json(`${opencode}/opencode.json`, instructions());
  const switches = ['CLAUDE_CODE', 'CLAUDE_CODE_PROMPT', 'PROJECT_CONFIG'];
  if (chance(0.12)) env[`OPENCODE_DISABLE_${pick(...switches)}`] = pick('1', 'true', '0');

  userFolder('.copilot', 'COPILOT_HOME', '', ['copilot-instructions.md', 'instructions/mine.instructions.md']);
  if (chance(0.08)) {
    for (const name of ['AGENTS.md', 'deep/extra.instructions.md']) write.plain(`library/${name}`);
    env.COPILOT_CUSTOM_INSTRUCTIONS_DIRS = '$ROOT/library';
  }
}
