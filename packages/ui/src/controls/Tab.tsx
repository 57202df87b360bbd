import { type TabsTriggerProps, Trigger } from '@radix-ui/react-tabs';

/** One of a row of Radix tabs that stands on a line. */
export function Tab(props: TabsTriggerProps) {
  return (
    <Trigger
      className="-mb-px flex h-8.5 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 px-2 font-medium text-muted hover:text-ink aria-selected:border-b-accent aria-selected:text-ink"
      {...props}
    />
  );
}
