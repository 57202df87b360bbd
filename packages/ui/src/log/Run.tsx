import type { LogItem, ToolCall } from '@preamble/contract';
import { Brain } from 'lucide-react';
import { useState } from 'react';
import { plural } from '../controls/format.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { Fold } from './Fold.tsx';
import { RequestRow } from './RequestRow.tsx';
import { hasFailed, ToolRow } from './ToolRow.tsx';

const LAST_SHOWN = 3;

export const isStep = ({ kind }: LogItem): boolean => kind === 'tool' || kind === 'reasoning' || kind === 'request';

const NOUNS: Record<ToolCall['action'], string> = {
  command: 'command',
  read: 'read',
  edit: 'edit',
  search: 'lookup',
  agent: 'subagent',
  other: 'tool call',
};

function summary(steps: LogItem[]): string {
  const calls = Map.groupBy(
    steps.filter((step) => step.kind === 'tool'),
    ({ action }) => action,
  );
  const counts = [...calls].map(([action, { length }]) => plural(length, NOUNS[action]));
  return [plural(steps.length, 'earlier step'), counts.join(', ')].filter(Boolean).join(': ');
}

const staysInSight = (step: LogItem): boolean =>
  step.kind === 'tool' && (step.state === 'running' || step.action === 'edit');

/** The steps between two messages. The last few show, as do edits and whatever is open or running; the rest fold. */
export function Run({ steps, targetId }: { steps: LogItem[]; targetId: number | null }) {
  const [unfolded, setUnfolded] = useState(false);
  const [opened, setOpened] = useState<number[]>([]);
  const earlier = steps.slice(0, -LAST_SHOWN).filter((step) => !staysInSight(step) && step.id !== targetId);
  const folds = earlier.length > 1;
  const failed = earlier.filter((step) => step.kind === 'tool' && hasFailed(step)).length;

  return (
    <div>
      {folds && (
        <Fold
          label={summary(earlier)}
          note={failed > 0 && <span className="shrink-0 text-danger text-xs">{failed} failed</span>}
          onToggle={setUnfolded}
        />
      )}
      {steps
        .filter((step) => !folds || unfolded || !earlier.includes(step) || opened.includes(step.id))
        .map((step) => (
          <div key={step.id} data-target={step.id === targetId || undefined}>
            <Step
              step={step}
              onToggle={(open) => setOpened(open ? [...opened, step.id] : opened.filter((id) => id !== step.id))}
            />
          </div>
        ))}
    </div>
  );
}

function Step({ step, onToggle }: { step: LogItem; onToggle(open: boolean): void }) {
  if (step.kind === 'tool') return <ToolRow item={step} onToggle={onToggle} />;
  if (step.kind === 'request') return <RequestRow item={step} onToggle={onToggle} />;
  return (
    step.kind === 'reasoning' && (
      <Fold icon={Brain} label="Reasoning" onToggle={onToggle}>
        <div className="text-muted">
          <Markdown text={step.text} />
        </div>
      </Fold>
    )
  );
}
