import { Root, type SwitchProps, Thumb } from '@radix-ui/react-switch';
import clsx from 'clsx';

export function Switch({ className, ...rest }: SwitchProps) {
  return (
    <Root
      className={clsx(
        'inline-flex h-4 w-7 shrink-0 items-center rounded-full bg-muted/60 p-0.5 outline-offset-2 disabled:opacity-45 aria-checked:bg-accent',
        className,
      )}
      {...rest}
    >
      <Thumb className="size-3 rounded-full bg-canvas transition-transform data-[state=checked]:translate-x-3" />
    </Root>
  );
}
