import fs from 'node:fs';
import path from 'node:path';
import { app, type BrowserWindow, screen } from 'electron';
import * as z from 'zod';

const placement = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  maximized: z.boolean(),
});

const file = () => path.join(app.getPath('userData'), 'window.json');

export function rememberedPlacement() {
  try {
    const { bounds, maximized } = placement.parse(JSON.parse(fs.readFileSync(file(), 'utf8')));
    const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea;
    // The screen that it was on may be gone.
    const inSight = bounds.x < x + width && bounds.x + bounds.width > x && bounds.y >= y && bounds.y < y + height;
    return { bounds: inSight ? bounds : { width: bounds.width, height: bounds.height }, maximized };
  } catch {
    return { bounds: { width: 1320, height: 860 }, maximized: false };
  }
}

export function rememberPlacement(window: BrowserWindow): void {
  try {
    fs.writeFileSync(file(), JSON.stringify({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  } catch {
    // A full disk must not keep the window from closing.
  }
}
