import type { Thread } from '@preamble/contract';
import { FoldVertical } from 'lucide-react';
import { Button } from '../controls/Button.tsx';
import { formatCount } from '../controls/format.ts';
import { Menu, MenuItem } from '../controls/Menu.tsx';
import { report } from '../controls/toasts.ts';
import { compactThread } from '../threads/actions.ts';

export function ContextMeter({ thread: { id, context } }: { thread: Thread }) {
  if (!context?.size) return null;
  const percent = Math.min(100, Math.round((100 * context.used) / context.size));
  const used = `${formatCount(context.used)} of ${formatCount(context.size)} tokens in use`;
  return (
    <Menu
      align="end"
      trigger={
        <Button
          variant="ghost"
          size="sm"
          aria-label={`Context: ${percent}% full`}
          title={used}
          className="tabular-nums"
        >
          <svg aria-hidden="true" viewBox="0 0 16 16" fill="none" strokeWidth={2.5} className="size-3.5 -rotate-90">
            <circle cx={8} cy={8} r={6.5} className="stroke-edge" />
            <circle
              cx={8}
              cy={8}
              r={6.5}
              pathLength={100}
              strokeDasharray={`${percent} 100`}
              className={percent < 80 ? 'stroke-accent' : 'stroke-warning'}
            />
          </svg>
          {percent}%
        </Button>
      }
    >
      <MenuItem icon={FoldVertical} hint={used} onSelect={() => compactThread(id).catch(report)}>
        Compact now
      </MenuItem>
    </Menu>
  );
}
