import { effectOf, type LogItem } from '@preamble/contract';
import { memo } from 'react';
import { Item } from './Item.tsx';
import { isStep, Run } from './Run.tsx';

/** Each item alone, but for steps in a row, which make one run. */
function rowsOf(items: LogItem[]): [LogItem, ...LogItem[]][] {
  const rows: [LogItem, ...LogItem[]][] = [];
  for (const item of items) {
    // Its call shows the answer; but not how far a grant for the session reaches.
    if (item.kind === 'request' && item.onCall && effectOf(item.request, item.answer) !== 'always') continue;
    const last = rows.at(-1);
    if (last && isStep(last[0]) && isStep(item)) last.push(item);
    else rows.push([item]);
  }
  return rows;
}

export const Page = memo(({ items, targetId }: { items: LogItem[]; targetId: number | null }) => (
  <div
    data-page
    className="**:data-target:scroll-mt-20 **:data-target:rounded-md **:data-target:bg-accent/10 **:data-target:ring-6 **:data-target:ring-accent/10"
  >
    {rowsOf(items).map((row) => {
      const [item] = row;
      return isStep(item) ? (
        <Run key={item.id} steps={row} targetId={targetId} />
      ) : (
        <div key={item.id} data-target={item.id === targetId || undefined}>
          <Item item={item} />
        </div>
      );
    })}
  </div>
));
