import { AGENT_NAMES, AGENTS, type ProviderRecord, reaches } from '@preamble/contract';
import { ChevronDown } from 'lucide-react';
import { Chip, type Tone } from '../../controls/Chip.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../controls/Menu.tsx';
import { useSettings } from '../../state/settings.ts';

/** About how many letters of chips fit beside a status. */
const ROOM = 34;

const reachedBy = (filter: string, providers: ProviderRecord[]): string =>
  providers
    .filter((provider) => reaches([filter], provider))
    .map(({ id }) => id)
    .join(', ');

function chipsOf(filters: string[], providers: ProviderRecord[]): { text: string; tone: Tone }[] {
  if (filters.includes('*')) return [{ text: 'Everyone', tone: 'neutral' }];
  if (filters.length === 0) return [{ text: 'Nobody', tone: 'warning' }];
  return filters.map((filter) => {
    const reached = reachedBy(filter, providers);
    const agent = AGENTS.find((name) => filter === `agent:${name}`);
    const text = agent ? `Any ${AGENT_NAMES[agent]}: ${reached || 'nobody yet'}` : reached || `${filter} (deleted)`;
    return { text, tone: reached ? 'accent' : 'warning' };
  });
}

interface ReachProps {
  filters: string[];
  onChange(filters: string[]): void;
}

/** Chips that say whom an entry reaches, and open to change that. */
export function Reach({ filters, onChange }: ReachProps) {
  const providers = useSettings(({ providers }) => providers);
  const chips = chipsOf(filters, providers);
  let room = ROOM;
  const shown = chips.filter(({ text }, index) => {
    room -= text.length + 2;
    return index === 0 || room >= 0;
  });
  const all = `For ${chips.map(({ text }) => text).join('; ')}`;
  return (
    <Menu
      trigger={
        <button
          type="button"
          aria-label={all}
          title={all}
          className="flex h-6 max-w-3/5 shrink-0 items-center gap-1 rounded hover:opacity-80"
        >
          {shown.map(({ text, tone }, index) => (
            <Chip key={text} tone={tone} className="min-w-0 shrink!">
              <span className="truncate">{text}</span>
              {index === chips.length - 1 && <ChevronDown className="-mr-0.5 size-3" />}
            </Chip>
          ))}
          {shown.length < chips.length && <Chip tone="accent">+{chips.length - shown.length}</Chip>}
        </button>
      }
    >
      <Choices filters={filters} providers={providers} onChange={onChange} />
    </Menu>
  );
}

function Choices({ filters, providers, onChange }: ReachProps & { providers: ProviderRecord[] }) {
  const choice = (filter: string, label: string, hint?: string) => (
    <MenuItem
      key={filter}
      checked={filters.includes(filter)}
      hint={hint}
      onSelect={(event) => {
        event.preventDefault();
        const others = filters.filter((other) => other !== filter && other !== '*');
        onChange(filters.includes(filter) ? others : [...others, filter]);
      }}
    >
      {label}
    </MenuItem>
  );
  const deleted = filters.filter((filter) => !filter.startsWith('agent:') && !reachedBy(filter, providers));
  return (
    <>
      <MenuItem checked={filters.includes('*')} onSelect={() => onChange(['*'])}>
        Everyone
      </MenuItem>
      <MenuSeparator />
      {providers.toSorted((a, b) => Number(a.builtIn) - Number(b.builtIn)).map(({ id }) => choice(id, id))}
      {deleted.map((id) => choice(id, `${id} (deleted)`))}
      <MenuSeparator />
      {AGENTS.map((agent) => {
        const reached = reachedBy(`agent:${agent}`, providers);
        return choice(`agent:${agent}`, `Any ${AGENT_NAMES[agent]}`, reached.includes(',') ? reached : undefined);
      })}
    </>
  );
}
