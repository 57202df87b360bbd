import type { Questions } from '@preamble/contract';
import { useId, useRef, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Input } from '../controls/Input.tsx';
import { Shortcut } from '../controls/Shortcut.tsx';
import { Card, type RequestProps } from './Card.tsx';

/** One question at a time. Each takes one option or several, or the user's own words. */
export function QuestionsCard({ request: { questions }, waiting, onAnswer }: RequestProps<Questions>) {
  const formId = useId();
  const form = useRef<HTMLFormElement>(null);
  const [step, setStep] = useState(0);
  const [given, setGiven] = useState<Record<number, { labels: string[]; words: string }>>({});
  const question = questions[step];
  const { labels, words } = given[step] ?? { labels: [], words: '' };
  const last = step >= questions.length - 1;
  const answerTo = (index: number) =>
    [...(given[index]?.labels ?? []), given[index]?.words.trim() ?? ''].filter(Boolean);

  function pick(label: string) {
    const toggled = labels.includes(label) ? labels.filter((other) => other !== label) : [...labels, label];
    setGiven({ ...given, [step]: question?.multiple ? { labels: toggled, words } : { labels: [label], words: '' } });
  }

  function advance() {
    if (!last) return setStep(step + 1);
    onAnswer({ answers: Object.fromEntries(questions.map(({ id }, index) => [id, answerTo(index)])) });
  }

  function pickByKey(index: number) {
    const input = form.current?.querySelectorAll('input')[index];
    input?.focus();
    input?.click();
  }

  return (
    <Card
      title={questions.length > 1 ? `Question ${step + 1} of ${questions.length}` : 'The agent has a question'}
      waiting={waiting}
      onDigit={pickByKey}
      buttons={
        <>
          <Button variant="primary" type="submit" form={formId} disabled={question && answerTo(step).length === 0}>
            {last ? 'Answer' : 'Next'}
          </Button>
          {answerTo(step).length === 0 && <Button onClick={advance}>Skip</Button>}
          {step > 0 && <Button onClick={() => setStep(step - 1)}>Back</Button>}
        </>
      }
    >
      <form
        id={formId}
        ref={form}
        onSubmit={(event) => {
          event.preventDefault();
          advance();
        }}
      >
        {question && (
          <fieldset key={step} className="min-w-0">
            <legend className="mb-1.5 whitespace-pre-wrap text-base wrap-anywhere">{question.text}</legend>
            {question.options.map(({ label, description }, index) => (
              <label
                key={label}
                className="flex items-start gap-2.5 rounded-md px-2 py-1.5 outline-accent -outline-offset-2 hover:bg-fill has-checked:bg-accent/10 has-focus-visible:outline-2"
              >
                <input
                  type={question.multiple ? 'checkbox' : 'radio'}
                  name="option"
                  className="mt-1 outline-none"
                  checked={labels.includes(label)}
                  onChange={() => pick(label)}
                />
                <span className="min-w-0 flex-1 wrap-anywhere">
                  {label} <span className="ml-1 text-muted">{description}</span>
                </span>
                {index < 9 && <Shortcut of={String(index + 1)} className="text-muted" />}
              </label>
            ))}
            <Input
              aria-label="Your own answer"
              placeholder={question.options.length > 0 ? 'Or answer in your own words' : 'Your answer'}
              className="mt-1.5"
              value={words}
              onChange={({ target }) =>
                setGiven({ ...given, [step]: { labels: question.multiple ? labels : [], words: target.value } })
              }
            />
          </fieldset>
        )}
      </form>
    </Card>
  );
}
