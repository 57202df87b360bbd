import { AGENT_NAMES } from '@preamble/contract';
import clsx from 'clsx';
import { type Column, type ProjectMap, shortPath } from './map.ts';

const list = new Intl.ListFormat('en', { type: 'conjunction' });

function verdictOn({ files, adds }: Column, map: ProjectMap) {
  const names = (paths: string[]) => {
    const shown = paths.slice(0, 3).map((path) => shortPath(path, map));
    return list.format(paths.length > 3 ? [...shown, `${paths.length - 3} more`] : shown);
  };
  const added = adds.filter(({ origin }) => origin === 'repository').map(({ source }) => source);
  const loaded = files
    .filter(({ scope, loadedBytes }) => scope === 'project' && loadedBytes > 0)
    .map(({ path }) => path);
  const rest = added.some((path) => loaded.includes(path)) ? 'all or part of ' : '';
  if (added.length > 0)
    return { tone: 'bg-accent', text: `Would miss ${rest}${names(added)}. Preamble fills that in.` };
  if (loaded.length > 0) return { tone: 'bg-success', text: `Reads ${names(loaded)} by itself.` };
  const perhaps = files
    .filter(({ scope, status }) => scope === 'project' && status === 'unverified')
    .map(({ path }) => path);
  return {
    tone: 'bg-edge',
    text:
      perhaps.length > 0
        ? `May read ${names(perhaps)}; that is not verified.`
        : 'Starts with no file from this project.',
  };
}

/** The load map in one line per agent. */
export function Misses({ map }: { map: ProjectMap }) {
  return (
    <div className="flex flex-col gap-1.5">
      <p className="font-medium">What each agent would get here</p>
      <ul aria-label="What each agent would get" className="flex flex-col gap-1">
        {map.columns.map((column) => {
          const { tone, text } = verdictOn(column, map);
          return (
            <li key={column.provider} className="flex gap-2">
              <span className={clsx('mt-1.75 size-1.5 shrink-0 rounded-full', tone)} />
              <span className="w-24 shrink-0">{AGENT_NAMES[column.agent]}</span>
              <span className="min-w-0 text-muted wrap-anywhere">{text}</span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
