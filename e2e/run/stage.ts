// `preamble run` in a real terminal, in a repository called `shop`.
import { stripVTControlCharacters } from 'node:util';
import { spawn } from '@lydell/node-pty';
import { expect, onTestFinished } from 'vitest';
import { BIN } from '../harness/cli.ts';
import { startModel } from '../harness/model.ts';
import { createScratch } from '../harness/scratch.ts';

/** What a terminal answers by itself, and some agents wait for. */
const ANSWERS = { '\x1b[6n': '\x1b[1;1R', '\x1b[c': '\x1b[?62c' };

export async function createStage(files: Record<string, string> = {}) {
  const scratch = createScratch();
  const model = await startModel();
  const shop = scratch.repo('shop', files);
  const stops: (() => Promise<unknown>)[] = [];
  onTestFinished(async () => {
    await Promise.all(stops.map((stop) => stop()));
    await model.close();
    scratch.remove();
  });

  function run(settings: object, args: string[], env: Record<string, string> = {}) {
    const file = scratch.write('settings.json', JSON.stringify({ version: 1, ...settings }));
    const pty = spawn(process.execPath, [BIN, 'run', '--settings', file, ...args], {
      cwd: shop,
      env: { ...scratch.env, ...env },
      name: 'xterm-256color',
      cols: 160,
      rows: 50,
    });
    let output = '';
    let isOver = false;
    pty.onData((data) => {
      output += data;
      for (const [query, answer] of Object.entries(ANSWERS)) if (data.includes(query)) pty.write(answer);
    });
    const exit = new Promise<number>((resolve) => pty.onExit(({ exitCode }) => resolve(exitCode))).finally(() => {
      isOver = true;
    });
    const stop = () => {
      // The whole group: a terminal's session leader has its own.
      if (!isOver) process.kill(-pty.pid, 'SIGKILL');
      return exit;
    };
    stops.push(stop);
    const screen = () => stripVTControlCharacters(output);
    const until = (condition: () => unknown) =>
      expect.poll(() => Boolean(condition()) || screen().slice(-3000), { timeout: 90_000 }).toBe(true);
    const first = model.turns.length;
    return {
      pid: pty.pid,
      exit,
      stop,
      screen,
      type: (keys: string) => pty.write(keys),
      shows: (text: RegExp) => until(() => text.test(screen())),
      async request() {
        await until(() => model.turns[first]);
        return model.turn(first);
      },
    };
  }
  return { scratch, model, shop, run };
}
