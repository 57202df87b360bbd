import { AGENT_NAMES, AGENTS, type ProviderRecord, reaches } from '@preamble/contract';
import { Chip, type Tone } from '../../controls/Chip.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../controls/Menu.tsx';
import { useSettings } from '../../state/settings.ts';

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
          {chips.slice(0, 2).map(({ text, tone }) => (
            <Chip key={text} tone={tone} className="min-w-0 shrink!">
              <span className="truncate">{text}</span>
            </Chip>
          ))}
          {chips.length > 2 && <Chip tone="accent">+{chips.length - 2}</Chip>}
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
