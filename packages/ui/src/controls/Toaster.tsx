import { CircleAlert, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button, IconButton } from './Button.tsx';
import { dismiss, type Toast, undoToast, useToasts } from './toasts.ts';

const SHOWN_MS = 10_000;

export function Toaster() {
  const toasts = useToasts((state) => state.toasts);
  return (
    <section
      aria-label="Notices"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 top-14 z-50 flex flex-col items-center gap-2"
    >
      {toasts.map((toast) => (
        <Notice key={toast.id} toast={toast} />
      ))}
    </section>
  );
}

function Notice({ toast }: { toast: Toast }) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held || toast.failed) return;
    const timer = setTimeout(() => dismiss(toast), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [held, toast]);

  return (
    <div
      role={toast.failed ? 'alert' : 'status'}
      // On each notice: by the time a dialog asks where a click fell, the notice has left the page.
      data-toasts
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      className="pointer-events-auto flex max-w-lg animate-appear items-center gap-2 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-float"
    >
      {toast.failed && <CircleAlert className="text-danger" />}
      <span className="max-h-40 min-w-0 overflow-auto whitespace-pre-wrap wrap-anywhere">{toast.text}</span>
      {toast.undo && (
        <Button size="sm" onClick={() => undoToast(toast)}>
          Undo
        </Button>
      )}
      <IconButton size="sm" label="Dismiss" icon={X} onClick={() => dismiss(toast)} />
    </div>
  );
}
