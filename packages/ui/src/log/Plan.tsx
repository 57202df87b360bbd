import type { PlanStep } from '@preamble/contract';
import { Circle, CircleCheck, CircleDot, ListChecks } from 'lucide-react';
import { Fold } from './Fold.tsx';

const STATES = {
  pending: { icon: Circle, name: 'To do', style: 'text-muted' },
  active: { icon: CircleDot, name: 'In progress', style: 'text-accent' },
  done: { icon: CircleCheck, name: 'Done', style: 'text-success' },
};

const progressOf = (steps: PlanStep[]): string =>
  `Plan · ${steps.filter(({ state }) => state === 'done').length} of ${steps.length} done`;

export function Plan({ steps }: { steps: PlanStep[] }) {
  return (
    <figure className="my-2 rounded-lg border px-3 py-2">
      <figcaption className="pb-1 text-muted text-xs">{progressOf(steps)}</figcaption>
      <Steps steps={steps} />
    </figure>
  );
}

/** One line with the step at hand, which opens to them all. */
export function PlanInProgress({ steps }: { steps: PlanStep[] }) {
  const atHand = steps.find(({ state }) => state === 'active') ?? steps.find(({ state }) => state === 'pending');
  if (!atHand) return null;
  return (
    <section
      aria-label="Plan in progress"
      className="max-h-[25vh] shrink-0 overflow-y-auto rounded-lg border bg-panel px-3"
    >
      <Fold icon={ListChecks} label={`${progressOf(steps)} · ${atHand.text}`}>
        <Steps steps={steps} />
      </Fold>
    </section>
  );
}

function Steps({ steps }: { steps: PlanStep[] }) {
  return (
    <ol>
      {steps.map(({ text, state }) => {
        const { icon: Icon, name, style } = STATES[state];
        return (
          <li key={text} className={`flex gap-2 py-0.5 wrap-anywhere ${state === 'done' ? 'text-muted' : ''}`}>
            <Icon role="img" aria-label={name} className={`mt-0.75 ${style}`} />
            {text}
          </li>
        );
      })}
    </ol>
  );
}
