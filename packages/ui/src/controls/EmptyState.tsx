import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps) {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-1 px-6 py-8 text-center">
      {Icon && <Icon className="mb-2 size-6 text-muted" strokeWidth={1.5} />}
      <p className="font-medium text-base wrap-anywhere">{title}</p>
      {children && <p className="text-muted wrap-anywhere">{children}</p>}
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
