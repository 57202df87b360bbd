import type { Thread, ThreadStatus } from '@preamble/contract';
import { app, Notification } from 'electron';
import type { AppWindow } from './window.ts';

const NEWS: Partial<Record<ThreadStatus, string>> = { idle: 'Finished', needs_you: 'Needs you', failed: 'Failed' };

/** Tells the user, who is looking elsewhere, that a thread has stopped working. */
export function openNotifier(window: AppWindow, wanted: () => boolean) {
  const working = new Set<string>();
  const waiting = new Set<string>();
  // A notification that is collected no longer hears its click.
  const shown = new Map<string, Notification>();
  return {
    anyBusy: () => working.size + waiting.size > 0,
    hear({ id, title, status, unread }: Thread) {
      const waited = waiting.size;
      if (status === 'needs_you') waiting.add(id);
      else waiting.delete(id);
      if (waiting.size !== waited) app.setBadgeCount(waiting.size);
      if (status === 'working') return void working.add(id);
      if (!working.delete(id) || !unread || !wanted() || window.current()?.isFocused()) return;
      // With no window the caller is a script, which gets the reply itself.
      if (!window.current() && status !== 'needs_you') return;
      const notification = new Notification({ title, body: NEWS[status] });
      notification.on('click', () => window.show({ type: 'reveal', target: { threadId: id } }));
      shown.get(id)?.close();
      shown.set(id, notification);
      notification.show();
    },
  };
}
