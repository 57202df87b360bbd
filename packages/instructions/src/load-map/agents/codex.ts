// Codex: one global file, then one file a folder from the project root down, all within one budget.
import { basename, join } from 'node:path';
import { orNull } from '../../disk.ts';
import { exclusion, isBlank, type Ledger, MOST_READ, type Verdict, verdict } from '../ledger.ts';
import type { LoadRules } from '../rules.ts';
import { lastValueAt, parse, stringsIn } from '../settings.ts';
import { downFrom, nearestWith, optionValues, pathIn, type Start, UNTRUSTED } from '../start.ts';

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const BUDGET = 32 * 1024;

function codexSettings(start: Start) {
  const { folder, project, home, args, disk } = start;
  const codexHome = pathIn(start, 'CODEX_HOME') ?? join(home, '.codex');
  // Every setting that matters here has "project" in its name, which spares most starts the parser.
  const layerOf = (text: string | null) => (text?.includes('project') ? parse('toml', text) : undefined);
  const read = (path: string) => layerOf(orNull(disk.text(path, MOST_READ)));

  const profiles = optionValues(args, '-p', '--profile').map((name) => join(codexHome, `${name}.config.toml`));
  const own = ['/etc/codex/config.toml', join(codexHome, 'config.toml'), ...profiles].map(read);
  const flags = optionValues(args, '-c', '--config').map(layerOf);
  const trustIn = (...folders: string[]) =>
    folders.map((at) => lastValueAt([...own, ...flags], 'projects', at, 'trust_level')).find(Boolean);

  const markers = stringsIn(lastValueAt([...own, ...flags], 'project_root_markers') ?? '.git');
  const top = nearestWith(markers, folder, disk) ?? folder;
  const ofProject = downFrom(top, folder)
    .filter((at) => trustIn(at, top, project) === 'trusted')
    .map((at) => read(join(at, '.codex/config.toml')));
  const layers = [...own, ...ofProject, ...flags];
  const budget = lastValueAt(layers, 'project_doc_max_bytes');
  const fallbacks = stringsIn(lastValueAt(layers, 'project_doc_fallback_filenames')).map((name) => name.trim());

  return {
    codexHome,
    top,
    names: [...new Set([...NAMES, ...fallbacks.filter((name) => name && basename(name) === name)])],
    budget: typeof budget === 'number' ? budget : BUDGET,
    isDistrusted: trustIn(folder, project) === 'untrusted',
  };
}

function loadGlobal(codexHome: string, ledger: Ledger) {
  const files = ledger.openAll([codexHome], NAMES, { scope: 'user' });
  const chosen = files.find((file) => !isBlank(file));
  for (const file of files)
    ledger.record(
      file,
      file === chosen ? verdict('loaded', 'your own file') : verdict('skipped', 'AGENTS.override.md takes its place'),
    );
}

function load(start: Start, ledger: Ledger) {
  const { folder, root, disk } = start;
  const { codexHome, top, names, budget, isDistrusted } = codexSettings(start);
  loadGlobal(codexHome, ledger);

  const folders = downFrom(top, folder);

  function refusalOfAll(): Verdict | undefined {
    if (start.trusted === false) return verdict('skipped', UNTRUSTED);
    if (isDistrusted) return { ...exclusion('config.toml marks the project as untrusted'), flaw: 'codex-untrusted' };
    if (budget === 0) return exclusion('project_doc_max_bytes is 0');
    const hasLoop = folders.some((at) =>
      names.map((name) => disk.stat(join(at, name))).some((stats) => !stats.ok && stats.code === 'loop'),
    );
    return hasLoop ? verdict('dropped', 'one loop of links makes Codex drop every project file') : undefined;
  }

  /** The one file that counts in a folder. The first name takes the place even if its file is empty. */
  function choose(at: string) {
    const [chosen, ...others] = ledger.openAll([at], names);
    for (const file of others) {
      const reason = `${basename(chosen?.path ?? '')} takes its place`;
      const isMasked = chosen !== undefined && isBlank(chosen) && file === others[0];
      if (isMasked)
        ledger.record({ ...file, own: true }, refusal ?? verdict('skipped', `an empty ${reason}`, 'codex-masked'));
      else ledger.record(file, verdict('skipped', reason));
    }
    return chosen ? [{ ...chosen, own: true }] : [];
  }

  const refusal = refusalOfAll();
  const beyondTop = downFrom(root, folder).filter((at) => !folders.includes(at));
  for (const file of beyondTop.flatMap(choose))
    ledger.record(file, refusal ?? verdict('skipped', 'above the root that project_root_markers gives'));

  let room = budget;
  const spent = `the budget of ${budget} bytes for project files`;
  for (const file of folders.flatMap(choose)) {
    if (refusal) ledger.record(file, refusal);
    else if (room <= 0) ledger.record(file, verdict('dropped', `earlier files used up ${spent}`, 'codex-cut'));
    else if (file.bytes <= room)
      ledger.record(file, verdict('loaded', 'between the project root and the start folder'));
    else ledger.record(file, { ...verdict('truncated', `cut at ${spent}`, 'codex-cut'), loadedBytes: room });
    if (!isBlank(file)) room -= file.bytes;
  }

  for (const file of ledger.openAll(start.below(...names), names))
    ledger.record(file, verdict('skipped', 'Codex reads nothing below the start folder'));
}

export const codex: LoadRules = { load, settings: ['.codex/config.toml', '.codex/hooks.json'] };
