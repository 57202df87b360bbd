import { type ImportChange, messageOf } from '@preamble/contract';
import { Download, Upload } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../controls/Button.tsx';
import { Callout } from '../../controls/Callout.tsx';
import { Chip } from '../../controls/Chip.tsx';
import { Confirm } from '../../controls/Confirm.tsx';
import { plural, withShortPaths } from '../../controls/format.ts';
import { report, toast } from '../../controls/toasts.ts';
import { flushFields } from '../../fields/flush.ts';
import { call } from '../../state/shell.ts';
import { Card, Page, Setting } from '../layout.tsx';
import { Backups } from './Backups.tsx';

async function exportSettings() {
  await flushFields();
  const text = await call('settings.export', {});
  if (await call('shell.saveFile', { name: 'preamble-settings.json', text })) toast('Settings exported');
}

interface Import {
  name: string;
  text: string;
  changes: ImportChange[];
}

export function DataSection() {
  const [pending, setPending] = useState<Import>();
  const [refusal, setRefusal] = useState<string>();

  async function choose() {
    setRefusal(undefined);
    const file = await call('shell.readFile', {});
    if (!file) return;
    try {
      const changes = await call('settings.import', { text: file.text, dryRun: true });
      if (changes.length > 0) setPending({ ...file, changes });
      else toast(`Nothing to import: you already have everything in ${file.name}`);
    } catch (error) {
      setRefusal(`${file.name} was not imported, and nothing was changed. ${messageOf(error)}`);
    }
  }

  return (
    <Page>
      <Card>
        <Setting
          label="Export settings"
          hint="Providers, entries, memory and projects, as one JSON file. Secrets are left out."
        >
          {() => (
            <Button icon={Upload} onClick={() => exportSettings().catch(report)}>
              Export…
            </Button>
          )}
        </Setting>
        <Setting
          label="Import settings"
          hint="Merges a file into yours and deletes nothing. You see the changes first."
        >
          {() => (
            <Button icon={Download} onClick={() => choose().catch(report)}>
              Import…
            </Button>
          )}
        </Setting>
      </Card>
      {refusal && <Callout tone="danger">{refusal}</Callout>}
      <Backups />
      {pending && <ImportPreview {...pending} onClose={() => setPending(undefined)} />}
    </Page>
  );
}

function ImportPreview({ name, text, changes, onClose }: Import & { onClose(): void }) {
  async function apply() {
    const made = await call('settings.import', { text });
    toast(`Imported ${plural(made.length, 'change')}`);
  }
  return (
    <Confirm
      title={`Import ${name}?`}
      action={`Make ${plural(changes.length, 'change')}`}
      onConfirm={apply}
      onClose={onClose}
    >
      <ul aria-label="Changes" className="divide-y rounded-lg border">
        {changes.map(({ action, what }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two changes can read alike
          <li key={index} className="flex gap-2 px-3 py-1.5">
            <span className="flex w-15 shrink-0">
              <Chip tone={action === 'add' ? 'success' : 'warning'}>{action === 'add' ? 'Add' : 'Change'}</Chip>
            </span>
            {withShortPaths(what)}
          </li>
        ))}
      </ul>
    </Confirm>
  );
}
