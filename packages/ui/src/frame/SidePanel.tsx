import clsx from 'clsx';
import { type ReactNode, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { onResize } from './room.ts';

const PANELS = {
  sidebar: { name: 'sidebar', usual: 256, least: 200, most: 480, grows: 1, edge: 'border-r', handle: '-right-1.5' },
  details: {
    name: 'thread details',
    usual: 320,
    least: 280,
    most: 640,
    grows: -1,
    edge: 'border-l',
    handle: '-left-px',
  },
};
const STEP = 16;

type Panel = keyof typeof PANELS;

const useWidths = create<Partial<Record<Panel, number>>>()(persist(() => ({}), { name: 'widths' }));

/** A panel beside the conversation. Its edge moves by pointer or arrow keys, and a double click puts it back. */
export function SidePanel({ panel, children }: { panel: Panel; children: ReactNode }) {
  const { name, usual, least, grows, edge, handle } = PANELS[panel];
  const most = useSyncExternalStore(onResize, () => Math.min(PANELS[panel].most, Math.floor(innerWidth / 3)));
  const width = Math.min(
    most,
    useWidths((widths) => widths[panel] ?? usual),
  );
  const resize = (to: number) => useWidths.setState({ [panel]: Math.round(Math.min(most, Math.max(least, to))) });
  return (
    <section aria-label={`Panel of the ${name}`} className={clsx('relative shrink-0 bg-panel', edge)} style={{ width }}>
      {children}
      <hr
        tabIndex={0}
        aria-label={`Width of the ${name}`}
        aria-orientation="vertical"
        aria-valuenow={width}
        aria-valuemin={least}
        aria-valuemax={most}
        className={clsx(
          'absolute inset-y-0 z-10 h-full w-1.5 cursor-col-resize touch-none border-0 hover:bg-accent/25',
          handle,
        )}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={({ currentTarget, pointerId, clientX }) =>
          currentTarget.hasPointerCapture(pointerId) && resize(grows > 0 ? clientX : innerWidth - clientX)
        }
        onDoubleClick={() => resize(usual)}
        onKeyDown={({ key }) => resize(width + grows * ({ ArrowLeft: -STEP, ArrowRight: STEP }[key] ?? 0))}
      />
    </section>
  );
}
