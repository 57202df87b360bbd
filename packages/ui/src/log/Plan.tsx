import type { PlanStep } from '@preamble/contract';
import { Circle, CircleCheck, CircleDot } from 'lucide-react';

const STATES = {
  pending: { icon: Circle, name: 'To do', style: 'text-muted' },
  active: { icon: CircleDot, name: 'In progress', style: 'text-accent' },
  done: { icon: CircleCheck, name: 'Done', style: 'text-success' },
};

export function Plan({ steps }: { steps: PlanStep[] }) {
  const done = steps.filter(({ state }) => state === 'done').length;
  return (
    <figure className="my-2 rounded-lg border px-3 py-2">
      <figcaption className="pb-1 text-muted text-xs">
        Plan · {done} of {steps.length} done
      </figcaption>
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
    </figure>
  );
}
