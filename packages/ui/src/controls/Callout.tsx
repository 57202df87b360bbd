import clsx from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const TONES = {
  neutral: { icon: Info, box: 'bg-panel', mark: 'text-muted' },
  warning: { icon: TriangleAlert, box: 'border-warning/30 bg-warning/5', mark: 'text-warning' },
  danger: { icon: CircleAlert, box: 'border-danger/30 bg-danger/5', mark: 'text-danger' },
};

interface CalloutProps {
  tone?: keyof typeof TONES;
  /** Buttons, which move below the text where room is short. */
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Callout({ tone = 'neutral', actions, className, children }: CalloutProps) {
  const { icon: Icon, box, mark } = TONES[tone];
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={clsx('flex flex-wrap items-center gap-x-3 gap-y-1.5 rounded-lg border px-3 py-2', box, className)}
    >
      <div className="flex min-w-0 grow basis-64 gap-2">
        <Icon className={clsx('mt-0.75', mark)} />
        <div className="min-w-0 wrap-anywhere">{children}</div>
      </div>
      {actions && <div className="flex flex-wrap gap-1.5">{actions}</div>}
    </div>
  );
}
