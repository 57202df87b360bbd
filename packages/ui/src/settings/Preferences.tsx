import { EDITOR_NAMES, type Preferences } from '@preamble/contract';
import { Select } from '../controls/Input.tsx';
import { Switch } from '../controls/Switch.tsx';
import { report } from '../controls/toasts.ts';
import { useSettings } from '../state/settings.ts';
import { call } from '../state/shell.ts';
import { Card, Page, Setting } from './layout.tsx';

const set = (change: Partial<Preferences>) => call('preferences.set', change).catch(report);

const ROWS: { row: Preferences['hiddenRows'][number]; label: string; hint: string }[] = [
  { row: 'instructions', label: 'Instructions', hint: 'The thread’s role, duties and limits' },
  { row: 'memory', label: 'Memory', hint: 'Its facts, and whether the agent may write them' },
  { row: 'payload', label: 'What this thread gets', hint: 'Where the tokens go, and the exact text' },
  { row: 'provider', label: 'Provider', hint: 'Its agent, model and folder' },
  { row: 'lineage', label: 'Lineage', hint: 'Its forks and delegated children' },
];

export function ThreadDetailsSection() {
  const hidden = useSettings(({ preferences }) => preferences.hiddenRows);
  return (
    <Page lead="The rows to show beside a thread. Hiding one changes nothing that is sent, and receipts still show it.">
      <Card>
        {ROWS.map(({ row, label, hint }) => (
          <Setting key={row} label={label} hint={hint}>
            {(names) => (
              <Switch
                {...names}
                checked={!hidden.includes(row)}
                onCheckedChange={(shown) =>
                  set({ hiddenRows: shown ? hidden.filter((other) => other !== row) : [...hidden, row] })
                }
              />
            )}
          </Setting>
        ))}
      </Card>
    </Page>
  );
}

type Choosable = 'theme' | 'mode' | 'editor';

interface ChoiceProps<Name extends Choosable> {
  name: Name;
  label: string;
  hint: string;
  options: Record<Preferences[Name], string>;
}

function Choice<Name extends Choosable>({ name, label, hint, options }: ChoiceProps<Name>) {
  const value = useSettings(({ preferences }) => preferences[name]);
  return (
    <Setting label={label} hint={hint}>
      {(names) => (
        <Select {...names} className="w-48" value={value} onChange={(event) => set({ [name]: event.target.value })}>
          {Object.entries<string>(options).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </Select>
      )}
    </Setting>
  );
}

export function AppearanceSection() {
  return (
    <Page>
      <Card>
        <Choice
          name="theme"
          label="Theme"
          hint="Light, dark, or as the system has it"
          options={{ system: 'System', light: 'Light', dark: 'Dark' }}
        />
      </Card>
    </Page>
  );
}

export function GeneralSection() {
  const notifications = useSettings(({ preferences }) => preferences.notifications);
  return (
    <Page>
      <Card>
        <Choice
          name="mode"
          label="Default permission mode"
          hint="For new threads, and the most that the command line or MCP can grant"
          options={{ ask: 'Ask before any change', edit: 'Edit without asking', full: 'Full access' }}
        />
        <Choice
          name="editor"
          label="Editor"
          hint="Where files, links and a thread’s folder open"
          options={EDITOR_NAMES}
        />
        <Setting label="Notifications" hint="When a thread finishes, fails or needs you while you are elsewhere">
          {(names) => (
            <Switch {...names} checked={notifications} onCheckedChange={(on) => set({ notifications: on })} />
          )}
        </Setting>
      </Card>
    </Page>
  );
}
