import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { type Home, THREAD_MARKER } from '../core/home.ts';

// The caller may be an agent. Its keys and switches must not become those of every thread that the app starts.
const AGENT_VARIABLE = new RegExp(
  `^(ANTHROPIC_|CLAUDE|CODEX_|OPENAI_|GEMINI_|GOOGLE_GEMINI_|OPENCODE|COPILOT_|CURSOR_|AIDER_|${THREAD_MARKER}$|ELECTRON_RUN_AS_NODE$)`,
);

function appCommand(): [string, ...string[]] {
  const root = path.dirname(import.meta.dirname);
  // The packaged command runs on the app's own binary.
  if (process.versions.electron) return root.endsWith('.asar') ? [process.execPath] : [process.execPath, root];
  try {
    return [createRequire(import.meta.url)('electron'), root];
  } catch (error) {
    throw new Error(`The app needs Electron, which is not installed. ${(error as Error).message.split('\n', 1)}`);
  }
}

/** Starts the app, detached and with no window. Resolves if it leaves another to it; rejects if it cannot start. */
export async function startApp(home: Home): Promise<void> {
  const [command, ...args] = appCommand();
  args.push('--background');
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    args.push('--ozone-platform=headless', '--disable-gpu');
  }
  fs.mkdirSync(home.folder, { recursive: true, mode: 0o700 });
  const logFile = path.join(home.folder, 'app.log');
  const log = fs.openSync(logFile, 'w', 0o600);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !AGENT_VARIABLE.test(name)));
  const app = spawn(command, args, {
    cwd: home.folder,
    env: { ...env, PREAMBLE_HOME: home.folder },
    detached: true,
    stdio: ['ignore', 'ignore', log],
  });
  app.unref();
  fs.closeSync(log);

  const [code] = await once(app, 'exit');
  if (code === 0) return;
  const said = fs.readFileSync(logFile, 'utf8');
  throw new Error(said.match(/^preamble: (.*)/m)?.[1] ?? `The app did not start.\n${said.slice(-2000)}`);
}
