import { type AppEvent, type Bridge, type Call, unwrap } from '@preamble/contract';
import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';

interface Shell {
  bridge: Bridge | null;
  home: string;
  dataFolder: string;
  version: string;
}

/** The way to the main process, and what it said about this machine. */
export const useShell = create<Shell>(() => ({ bridge: null, home: '', dataFolder: '', version: '' }));

export function bridge(): Bridge {
  const { bridge } = useShell.getState();
  if (!bridge) throw new Error('The window is not mounted.');
  return bridge;
}

export const call: Call = async (name, input) => unwrap(JSON.parse(await bridge().invoke(name, input)));

/** Shares one subscription among all listeners: the preload copies an event anew for each of its own. */
export function connect(to: Bridge): void {
  const listeners = new Set<(event: AppEvent) => void>();
  to.subscribe((event) => {
    for (const listener of listeners) listener(event);
  });
  const subscribe: Bridge['subscribe'] = (listener) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  useShell.setState({ bridge: { ...to, subscribe } });
}

/** Hears every event while the component is mounted. */
export function useEvents(listener: (event: AppEvent) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => bridge().subscribe((event) => hear(event)), []);
}
