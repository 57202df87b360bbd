import { chosenOption, type LogItem } from '@preamble/contract';
import { MessageCircleQuestion, ShieldCheck, ShieldQuestion, ShieldX } from 'lucide-react';
import { ApprovalDetail } from '../requests/ApprovalCard.tsx';
import { Fold } from './Fold.tsx';

const STATES = { open: 'Waiting for you', answered: 'Answered', lapsed: 'Not answered' };
const EFFECTS = {
  allow: { word: 'Allowed', icon: ShieldCheck },
  always: { word: 'Always allowed', icon: ShieldCheck },
  deny: { word: 'Denied', icon: ShieldX },
};

/** The record of a request. Its card, while it waits, is by the composer. */
export function RequestRow({ item, onToggle }: { item: LogItem & { kind: 'request' }; onToggle(open: boolean): void }) {
  const { request, state, answer } = item;
  if (request.type === 'approval') {
    const chosen = chosenOption(request, answer);
    const { word, icon } = chosen ? EFFECTS[chosen.effect] : { word: STATES[state], icon: ShieldQuestion };
    const label = chosen?.effect === 'always' ? chosen.label : `${word}: ${request.title}`;
    return (
      <Fold icon={icon} label={label} onToggle={onToggle}>
        <ApprovalDetail request={request} />
      </Fold>
    );
  }
  const answers = answer && 'answers' in answer ? answer.answers : {};
  const asked = request.questions[0]?.text ?? '';
  const given = Object.values(answers).flat().join(', ');
  return (
    <Fold
      icon={MessageCircleQuestion}
      label={given ? `Answered “${given}” to: ${asked}` : `${STATES[state]}: ${asked}`}
      onToggle={onToggle}
    >
      {request.questions.map(({ id, text }) => (
        <p key={id} className="whitespace-pre-wrap wrap-anywhere">
          <span className="block text-muted">{text}</span>
          {answers[id]?.join(', ')}
        </p>
      ))}
    </Fold>
  );
}
