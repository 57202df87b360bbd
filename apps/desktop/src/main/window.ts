import path from 'node:path';
import { type AppEvent, CHANNELS, Failure } from '@preamble/contract';
import { app, BrowserWindow, type IpcMainInvokeEvent, nativeTheme } from 'electron';
import { editMenu } from './menu.ts';
import { ORIGIN } from './page.ts';
import { rememberedPlacement, rememberPlacement } from './placement.ts';

export type AppWindow = ReturnType<typeof openAppWindow>;

/** The app's one window. It may be closed, or not yet opened, while the app goes on. */
export function openAppWindow() {
  let window: BrowserWindow | undefined;
  let listening = false;
  const waiting: AppEvent[] = [];

  function create() {
    // A window would crash it.
    if (app.commandLine.getSwitchValue('ozone-platform') === 'headless') {
      throw new Failure(
        'failed',
        'The app was started with no display. Run `preamble quit`, then open it from your desktop.',
      );
    }
    const { bounds, maximized } = rememberedPlacement();
    const created = new BrowserWindow({
      ...bounds,
      minWidth: 640,
      minHeight: 480,
      title: 'Preamble',
      icon: path.join(import.meta.dirname, 'renderer/icon.png'),
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#191a1d' : '#ffffff',
      webPreferences: {
        preload: path.join(import.meta.dirname, 'preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: process.platform === 'darwin',
      },
    });
    const { webContents } = created;
    webContents.on('will-navigate', (event) => event.preventDefault());
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    webContents.on('context-menu', (_, target) => editMenu(target)?.popup());
    webContents.on('render-process-gone', (_, { reason }) => {
      if (reason === 'crashed' || reason === 'oom') webContents.reload();
    });
    created.on('close', () => rememberPlacement(created));
    created.on('closed', () => {
      window = undefined;
      listening = false;
    });
    if (maximized) created.maximize();
    void created.loadURL(`${ORIGIN}/index.html`);
    return created;
  }

  function send(event: AppEvent) {
    if (window && !window.webContents.isDestroyed()) window.webContents.send(CHANNELS.event, event);
  }

  return {
    send,
    current: () => window,

    /** Brings the window up, and hands it the event as soon as it listens. */
    show(event?: AppEvent) {
      window ??= create();
      if (window.isMinimized()) window.restore();
      window.focus();
      app.focus();
      if (event) listening ? send(event) : waiting.push(event);
    },

    markListening() {
      listening = true;
      waiting.splice(0).forEach(send);
    },

    isSender: ({ senderFrame }: IpcMainInvokeEvent) =>
      senderFrame !== null && senderFrame.parent === null && senderFrame.origin === ORIGIN,
  };
}
