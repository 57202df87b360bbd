import {
  AGENT_NAMES,
  type AgentMap,
  estimateTokens,
  type LoadMap,
  type LoadStatus,
  type MappedFile,
  mapLoads,
  type NamedAgent,
} from '@preamble/instructions';
import { cell, mapRequest, pathWriter, printLines, type Style, styled } from './load-tables.ts';
import { printJson } from './output.ts';

const STYLES: Record<LoadStatus, Style> = {
  loaded: 'green',
  truncated: 'red',
  dropped: 'red',
  skipped: 'dim',
  on_demand: 'cyan',
  conditional: 'cyan',
  unverified: 'yellow',
};
/** One very long path should not push every reason off the screen. */
const WIDEST_PATH = 48;

const number = (value: number) => value.toLocaleString('en-US');

const sizeOf = ({ status, bytes, loadedBytes }: MappedFile) =>
  status === 'truncated' ? `${number(loadedBytes)} of ${number(bytes)} B` : `${number(bytes)} B`;

function heading({ agent, files }: AgentMap): string {
  const atStart = files.filter(({ loadedBytes }) => loadedBytes > 0);
  const tokens = estimateTokens(atStart.reduce((sum, { loadedBytes }) => sum + loadedBytes, 0));
  const total = `${atStart.length} ${atStart.length === 1 ? 'file' : 'files'} at start, about ${number(tokens)} tokens`;
  return `${styled('bold', AGENT_NAMES[agent])}: ${atStart.length ? total : 'nothing at start'}`;
}

function table(map: LoadMap, written: (path: string) => string): string[] {
  const all = map.agents.flatMap(({ files }) => files);
  const widest = (text: (file: MappedFile) => string) =>
    all.reduce((most, file) => Math.max(most, text(file).length), 0);
  const pathWidth = Math.min(
    WIDEST_PATH,
    widest(({ path }) => written(path)),
  );
  const sizeWidth = widest(sizeOf);
  const row = (file: MappedFile) =>
    [
      '',
      styled(STYLES[file.status], file.status.replace('_', ' ').padEnd('conditional'.length)),
      written(file.path).padEnd(pathWidth),
      sizeOf(file).padStart(sizeWidth),
      styled('dim', cell(file.reason)),
    ].join('  ');
  return map.agents.flatMap((agent) => ['', heading(agent), ...agent.files.map(row)]).slice(1);
}

export function mapCommand(dir: string | undefined, options: { agent?: NamedAgent[]; json?: boolean }): void {
  const request = mapRequest(dir, options.agent);
  const map = mapLoads({ ...request, trusted: true });
  if (options.json) printJson(map);
  else printLines(table(map, pathWriter(request)));
}
