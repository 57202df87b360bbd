// Where the window was and how it looked, kept outside the store so that it can open before the store does.
import fs from 'node:fs';
import path from 'node:path';
import { app, type BrowserWindow, nativeTheme, screen } from 'electron';

const file = () => path.join(app.getPath('userData'), 'window.json');

/** Electron throws on a wrong value, so a damaged file gives the defaults. */
export function rememberedPlacement(): { bounds: Partial<Electron.Rectangle>; maximized: boolean } {
  try {
    const { bounds, maximized, theme } = JSON.parse(fs.readFileSync(file(), 'utf8'));
    const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea;
    if (nativeTheme.themeSource === 'system') nativeTheme.themeSource = theme;
    // The screen that it was on may be gone.
    const inSight = bounds.x < x + width && bounds.x + bounds.width > x && bounds.y >= y && bounds.y < y + height;
    return {
      bounds: { width: bounds.width, height: bounds.height, ...(inSight && { x: bounds.x, y: bounds.y }) },
      maximized,
    };
  } catch {
    return { bounds: { width: 1320, height: 860 }, maximized: false };
  }
}

export function rememberPlacement(window: BrowserWindow): void {
  const placement = {
    bounds: window.getNormalBounds(),
    maximized: window.isMaximized(),
    theme: nativeTheme.themeSource,
  };
  try {
    fs.writeFileSync(file(), JSON.stringify(placement));
  } catch {
    // A full disk must not keep the window from closing.
  }
}
