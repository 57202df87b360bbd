import { type ReactNode, useId } from 'react';

/** A section that is one column of settings. */
export function Page({ lead, children }: { lead?: string; children: ReactNode }) {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto p-5">
      <div className="flex max-w-2xl flex-col gap-5">
        {lead && <p className="text-muted">{lead}</p>}
        {children}
      </div>
    </div>
  );
}

export const Card = ({ children }: { children: ReactNode }) => (
  <div className="divide-y rounded-lg border">{children}</div>
);

interface SettingProps {
  label: string;
  hint: ReactNode;
  /** Given the attributes that name and describe a control. */
  children(names: { 'aria-labelledby': string; 'aria-describedby': string }): ReactNode;
}

export function Setting({ label, hint, children }: SettingProps) {
  const id = useId();
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 grow basis-56 wrap-anywhere">
        <p id={id} className="font-medium">
          {label}
        </p>
        <p id={`${id}-hint`} className="text-muted">
          {hint}
        </p>
      </div>
      {children({ 'aria-labelledby': id, 'aria-describedby': `${id}-hint` })}
    </div>
  );
}
