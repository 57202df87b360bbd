// Aider, by its documentation: nothing but what `read` names.
import { join } from 'node:path';
import { isFolder } from '../../disk.ts';
import { absolute } from '../../paths.ts';
import type { Exposure } from '../../vocabulary.ts';
import { type Ledger, verdict } from '../ledger.ts';
import type { LoadRules } from '../rules.ts';
import { readSettings, stringsIn, valueAt } from '../settings.ts';
import { downFrom, isProjectText, optionValues, type Start } from '../start.ts';
import { filesIn } from '../walk.ts';

const CONFIG = '.aider.conf.yml';

/** A flag beats the variable, which beats the nearest configuration file that has the key. */
function readList({ folder, root, home, env, args, disk }: Start): { paths: string[]; config?: string | undefined } {
  const flagged = optionValues(args, '--read');
  if (flagged.length) return { paths: flagged };
  if (env.AIDER_READ) return { paths: env.AIDER_READ.replace(/^\[|\]$/g, '').split(/\s*,\s*/) };
  const listIn = (config: string) => stringsIn(valueAt(readSettings('yaml', config, disk), 'read'));
  const config = [folder, root, home].map((at) => join(at, CONFIG)).find((path) => listIn(path).length);
  return { paths: config ? listIn(config) : [], config };
}

function load(start: Start, ledger: Ledger) {
  const { folder, root, home, disk } = start;
  const { paths, config } = readList(start);
  const origin = { namedBy: config };
  // A path is taken from the start folder, wherever the configuration lies.
  for (const path of new Set(paths.map((typed) => absolute(typed, folder, home)))) {
    const named = isFolder(path, disk) ? filesIn(path, /./, disk) : [path];
    for (const file of named.flatMap((each) => ledger.open(each, origin) ?? []))
      ledger.record(file, verdict('loaded', 'listed under "read"'));
    if (config && isProjectText(start, config) && !disk.lstat(path).ok)
      ledger.recordAbsent(path, origin, verdict('skipped', 'not found', 'aider-read-missing'));
  }
  for (const file of ledger.openAll(downFrom(root, folder), ['AGENTS.md', 'CONVENTIONS.md'], { own: true }))
    ledger.record(file, verdict('skipped', 'Aider reads only what "read" lists'));
}

const exposures = ({ folder, root, trusted, disk }: Start): Exposure[] =>
  [root, folder]
    .flatMap((at) => [CONFIG, '.env'].map((name) => join(at, name)))
    .filter((path) => trusted === false && disk.stat(path).ok)
    .map((path) => ({ path, reason: 'Aider takes its settings from this, commands included' }));

export const aider: LoadRules = { load, exposures, settings: [CONFIG] };
