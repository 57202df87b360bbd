import { type AppEvent, type Bridge, CHANNELS } from '@preamble/contract';
import { contextBridge, type IpcRendererEvent, ipcRenderer, webUtils } from 'electron';

contextBridge.exposeInMainWorld('preamble', {
  invoke: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input),
  subscribe(listener) {
    const hear = (_: IpcRendererEvent, event: AppEvent) => listener(event);
    ipcRenderer.on(CHANNELS.event, hear);
    return () => void ipcRenderer.off(CHANNELS.event, hear);
  },
  pathOf: (file) => webUtils.getPathForFile(file),
  platform: process.platform,
} satisfies Bridge);
