import clsx from 'clsx';
import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface FoldProps {
  icon?: LucideIcon;
  label: string;
  /** Follows the label, and is never cut off. */
  note?: ReactNode;
  /** Stands beside the row's button. */
  action?: ReactNode;
  startsOpen?: boolean;
  onToggle?(open: boolean): void;
  /** Mounted only while open. */
  children?: ReactNode;
}

/** A quiet line of the log that opens to more. */
export function Fold({ icon: Icon, label, note, action, startsOpen = false, onToggle, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div>
      <div className="flex items-center gap-2">
        <button
          type="button"
          aria-expanded={open}
          onClick={() => {
            setOpen(!open);
            onToggle?.(!open);
          }}
          className="group -mx-1.5 flex h-7 min-w-0 items-center gap-2 rounded-md px-1.5 text-muted hover:text-ink"
        >
          {Icon && !open && <Icon className="group-hover:hidden group-focus-visible:hidden" />}
          <ChevronRight
            className={clsx(open && 'rotate-90', Icon && !open && 'hidden group-hover:block group-focus-visible:block')}
          />
          <span className="truncate">{label}</span> {note}
        </button>
        {action}
      </div>
      {open && children && <div className="space-y-2 pt-0.5 pb-2 pl-5.5">{children}</div>}
    </div>
  );
}
