// Playwright fixtures: the built app in real Electron, in a scratch world, beside a scripted model.
import { createRequire } from 'node:module';
import AxeBuilder from '@axe-core/playwright';
import { _electron, test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { type Call, unwrap } from '@preamble/contract';
import { type RealAgent, realProvider } from './agents.ts';
import { cliIn, ROOT } from './cli.ts';
import { type Model, startModel } from './model.ts';
import { createScratch, type Scratch } from './scratch.ts';

export { expect };

export interface LaunchOptions {
  env?: Record<string, string>;
  /** Another install's program and arguments, in place of this checkout's. */
  command?: string[];
}

export const ELECTRON: string = createRequire(import.meta.url)('electron');
export const ELECTRON_FLAGS = ['--disable-gpu', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];

/** The little of this machine's environment that a window needs. */
export const DISPLAY = Object.fromEntries(
  ['DISPLAY', 'XAUTHORITY'].flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
);

export async function launchApp(scratch: Scratch, { env, command = [ELECTRON, ROOT] }: LaunchOptions = {}) {
  /** Uncaught errors and console errors of the page, breaches of its content security policy among them. */
  const errors: string[] = [];

  async function open(): Promise<{ electron: ElectronApplication; page: Page }> {
    const [executablePath, ...args] = command;
    const electron = await _electron.launch({
      executablePath,
      args: [...args, ...ELECTRON_FLAGS],
      env: { ...scratch.env, ...DISPLAY, ...env },
      colorScheme: null,
      timeout: 90_000,
    });
    const page = await electron.firstWindow({ timeout: 90_000 });
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.waitForSelector('#app > *', { state: 'attached', timeout: 90_000 });
    return { electron, page };
  }

  /** Runs an operation as the window would. */
  const call: Call = async (name, input) =>
    unwrap(JSON.parse(await app.page.evaluate(([n, i]) => preamble.invoke(n, i), [name, input])));

  const app = {
    ...(await open()),
    errors,
    call,
    /** The command line, talking to this app. */
    cli: cliIn(scratch),
    close: () => app.electron.close(),
    /** Quits and opens the app again. `page` and `electron` are new afterwards. */
    async restart() {
      await app.electron.close();
      Object.assign(app, await open());
    },
    resize: (width: number, height: number, zoom = 1) =>
      app.electron.evaluate(
        ({ BrowserWindow }, size) => {
          const [window] = BrowserWindow.getAllWindows();
          window.setContentSize(size.width, size.height);
          window.webContents.setZoomFactor(size.zoom);
        },
        { width, height, zoom },
      ),
    /** Answers the system's file dialogs with these paths from now on. */
    pickNext: (...filePaths: string[]) =>
      app.electron.evaluate(({ dialog }, paths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: paths });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: paths[0] });
      }, filePaths),
    /** Fails if axe finds a violation on the present screen, in either theme. */
    async expectAccessible() {
      for (const colorScheme of ['dark', 'light'] as const) {
        await app.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
        const { violations } = await new AxeBuilder({ page: app.page })
          .setLegacyMode()
          .options({ preload: false })
          .analyze();
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
        );
        expect(found, `axe, ${colorScheme} theme`).toEqual([]);
      }
      await app.page.emulateMedia({ colorScheme: null, reducedMotion: null });
    },
  };
  return app;
}

export type App = Awaited<ReturnType<typeof launchApp>>;

interface Fixtures {
  scratch: Scratch;
  model: Model;
  app: App;
  /** Saves a provider that runs the real agent against the scripted model. */
  useAgent(agent: RealAgent, id?: string, env?: Record<string, string>): Promise<void>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async scratch({}, use) {
    const scratch = createScratch();
    await use(scratch);
    scratch.remove();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  async model({}, use) {
    const model = await startModel();
    await use(model);
    await model.close();
  },
  async app({ scratch }, use) {
    const app = await launchApp(scratch);
    await use(app);
    await app.close();
    expect(app.errors).toEqual([]);
  },
  async useAgent({ app, scratch, model }, use) {
    await use((agent, id, env) =>
      app.call('provider.save', { provider: realProvider(agent, { scratch, model, env }, id) }),
    );
  },
});
