import clsx from 'clsx';
import { File, Folder } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, useId, useState } from 'react';
import { Input } from '../controls/Input.tsx';
import { useQuery } from '../state/query.ts';

interface PathInputProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  value: string;
  onChange(value: string): void;
  /** What a relative path is relative to. */
  base?: string | undefined;
  foldersOnly?: boolean;
}

const isFolder = (path: string): boolean => /[/\\]$/.test(path);

/** A path that completes as it is typed. Arrows choose; Tab or Enter takes the choice. */
export function PathInput({ value, onChange, base, foldersOnly = false, onKeyDown, onBlur, ...rest }: PathInputProps) {
  const id = useId();
  const [typing, setTyping] = useState(false);
  const [active, setActive] = useState(-1);
  const { data = [], loading } = useQuery(
    'path.complete',
    typing && value ? { typed: value, base, foldersOnly } : null,
  );
  const complete = data.length === 1 && data[0]?.replace(/[/\\]$/, '') === value;
  const options = complete ? [] : data;
  const open = options.length > 0;

  function enter(path: string, more: boolean) {
    onChange(path);
    setTyping(more);
    setActive(-1);
  }

  function press(event: KeyboardEvent<HTMLInputElement>) {
    const { key, shiftKey } = event;
    const tab = key === 'Tab' && !shiftKey;
    const chosen = options[tab && options.length === 1 && !loading && !isFolder(value) ? 0 : active];
    if (open && key === 'ArrowDown') setActive((active + 1) % options.length);
    else if (open && key === 'ArrowUp') setActive((active < 1 ? options.length : active) - 1);
    else if (open && key === 'Escape') setTyping(false);
    else if (chosen && (tab || key === 'Enter')) enter(chosen, isFolder(chosen));
    else {
      if (key === 'Enter') setTyping(false);
      return onKeyDown?.(event);
    }
    event.preventDefault();
  }

  const anchor = `--path-${CSS.escape(id)}`;
  return (
    <>
      <Input
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls={open ? id : undefined}
        aria-activedescendant={options[active] ? `${id}-${active}` : undefined}
        data-keeps-escape={open || undefined}
        style={{ anchorName: anchor }}
        value={value}
        onChange={(event) => enter(event.target.value, true)}
        onKeyDown={press}
        onBlur={(event) => {
          setTyping(false);
          onBlur?.(event);
        }}
        {...rest}
      />
      {open && (
        <div
          id={id}
          role="listbox"
          aria-label="Completions"
          tabIndex={-1}
          popover="manual"
          ref={(list) => void list?.togglePopover(true)}
          style={{ positionAnchor: anchor }}
          className="my-1 max-h-56 w-[anchor-size(width)] rounded-lg border bg-raised p-1 text-ink shadow-float [position-area:bottom] [position-try:flip-block]"
          onMouseDown={(event) => event.preventDefault()}
        >
          {options.map((path, index) => (
            <div
              key={path}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              ref={index === active ? (option) => void option?.scrollIntoView({ block: 'nearest' }) : undefined}
              className={clsx(
                'flex items-center gap-2 rounded-md px-2 py-1 hover:bg-fill',
                index === active && 'bg-fill',
              )}
              onMouseDown={() => enter(path, isFolder(path))}
            >
              {isFolder(path) ? <Folder className="text-muted" /> : <File className="text-muted" />}
              <span className="truncate">{path.match(/[^/\\]*[/\\]?$/)?.[0]}</span>
            </div>
          ))}
        </div>
      )}
    </>
  );
}
