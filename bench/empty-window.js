import { app, BrowserWindow, Menu } from 'electron';

Menu.setApplicationMenu(null);
app.whenReady().then(() => {
  new BrowserWindow({ width: 1320, height: 860, webPreferences: { spellcheck: false } }).loadURL(
    'data:text/html,Empty',
  );
});
