import path from 'node:path';
import type { FSWatcher } from 'chokidar';
import type { Dependencies } from '../files/reader.worker.ts';

const MOST_FOLDERS = 300;
/** An atomic save is several events. */
const SETTLE = 60;

/** One shallow watch per folder, shared by all that depend on it. Those longest unasked for are dropped first. */
export function openWatcher(changed: () => void) {
  const watches = new Map<string, { names: Set<string>; watcher: Promise<FSWatcher> }>();
  let settling: NodeJS.Timeout | undefined;
  let closed = false;

  function announce() {
    if (settling) return;
    settling = setTimeout(() => {
      settling = undefined;
      if (!closed) changed();
    }, SETTLE);
  }

  function drop(folder: string) {
    void watches.get(folder)?.watcher.then((watcher) => watcher.close());
    watches.delete(folder);
  }

  async function watch(folder: string, names: Set<string>) {
    const chokidar = await import('chokidar');
    // Ignoring every child leaves one watch, on the folder itself, whose raw events name the child that changed.
    return chokidar
      .watch(folder, { depth: 0, ignoreInitial: true, ignored: (file) => path.resolve(file) !== folder })
      .on('raw', (event, file) => {
        const name = file ? path.basename(file) : '*';
        // A folder that is replaced takes its watch with it. The next look at it starts a new one.
        const replaced = event === 'rename' && name === path.basename(folder);
        if (replaced) drop(folder);
        if (replaced || name === '*' || names.has('*') || names.has(name)) announce();
      })
      .on('ready', announce) // A file may have changed between the read and the watch.
      .on('error', () => {}); // Out of watches (EMFILE): the panels still read afresh when they open.
  }

  return {
    add(dependencies: Dependencies) {
      for (const [folder, wanted] of [...dependencies].slice(0, MOST_FOLDERS / 2)) {
        if (closed) return;
        const names = new Set<string>();
        const entry = watches.get(folder) ?? { names, watcher: watch(folder, names) };
        for (const name of wanted) entry.names.add(name);
        watches.delete(folder);
        watches.set(folder, entry);
      }
      for (const folder of [...watches.keys()].slice(0, -MOST_FOLDERS)) drop(folder);
    },
    close() {
      closed = true;
      for (const folder of watches.keys()) drop(folder);
    },
  };
}
