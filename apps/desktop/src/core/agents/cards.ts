import { type Answer, type Approval, type Effect, effectOf, type Request } from '@preamble/contract';
import * as z from 'zod';
import type { SessionOptions } from './adapter.ts';

type Ask = SessionOptions['ask'];

export const firstLine = (command: string): string => command.trim().replace(/\n.*/s, ' …');

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2) ?? '';

/** `always` is the label of a third choice, for an agent that can remember the answer. Null if the turn was stopped. */
export async function approve(
  ask: Ask,
  { always, callId, ...card }: Omit<Approval, 'type' | 'options'> & { always?: string | undefined; callId?: string },
): Promise<Effect | null> {
  const labels: [Effect, string | undefined][] = [
    ['allow', 'Allow'],
    ['always', always],
    ['deny', 'Deny'],
  ];
  const options = labels.flatMap(([effect, label]) => (label ? [{ id: effect, label, effect }] : []));
  const request: Approval = { type: 'approval', ...card, options };
  const answer = await ask(request, callId);
  return answer && (effectOf(request, answer) ?? 'deny');
}

/** A yes takes a session in Plan to Ask. `offersEdit` is for an agent that can go to Edit in the middle of a turn. */
export async function approvePlan(session: SessionOptions, plan: string, offersEdit = false): Promise<Effect | null> {
  const isPlanning = session.mode === 'plan';
  const effect = await approve(session.ask, {
    title: 'Go ahead with this plan',
    detail: plan.trim() ? plan : 'The agent has written no plan.',
    prose: true,
    always: isPlanning && offersEdit ? 'Allow, and edit without asking' : '',
  });
  if (isPlanning && effect && effect !== 'deny') {
    session.mode = effect === 'always' ? 'edit' : 'ask';
    session.emit({ type: 'leftPlan', mode: session.mode });
  }
  return effect;
}

/** The answers by question id. Null if the turn was stopped. */
export async function question(
  ask: Ask,
  questions: Extract<Request, { type: 'questions' }>['questions'],
): Promise<Extract<Answer, { answers: unknown }>['answers'] | null> {
  const answer = await ask({ type: 'questions', questions });
  return answer && 'answers' in answer ? answer.answers : null;
}

const choices = z.object({
  enum: z.array(z.string()).optional(),
  oneOf: z.array(z.object({ const: z.string() })).optional(),
  anyOf: z.array(z.object({ const: z.string() })).optional(),
});
const formField = choices.extend({
  type: z.string().optional(),
  title: z.string().optional(),
  description: z.string().optional(),
  items: choices.optional(),
});
const form = z.object({ properties: z.record(z.string(), formField) }).catch({ properties: {} });

type FormField = z.infer<typeof formField>;
type FormValue = string | number | boolean | string[];

function labelsOf(field: FormField): string[] {
  if (field.type === 'boolean') return ['Yes', 'No'];
  const { enum: labels, oneOf, anyOf } = field.items ?? field;
  return labels ?? (oneOf ?? anyOf ?? []).map((choice) => choice.const);
}

function formValue({ type }: FormField, given: string[]): FormValue {
  if (type === 'array') return given;
  const text = given.join(', ');
  if (type === 'boolean') return /^y/i.test(text);
  return type === 'number' || type === 'integer' ? Number(text) : text;
}

/** Puts an MCP server's request to the user: a form as questions, anything else as an approval. */
export async function elicit(
  ask: Ask,
  request: { serverName: string; message: string; url?: string | undefined; requestedSchema?: unknown },
): Promise<{ action: 'accept' | 'decline' | 'cancel'; content?: Record<string, FormValue> }> {
  const fields = Object.entries(form.parse(request.requestedSchema).properties);
  if (!fields.length) {
    const detail = [request.message, request.url].filter(Boolean).join('\n\n');
    const effect = await approve(ask, { title: `${request.serverName} asks for your consent`, detail });
    return effect === 'allow' ? { action: 'accept', content: {} } : { action: effect ? 'decline' : 'cancel' };
  }
  const answers = await question(
    ask,
    fields.map(([id, field], index) => ({
      id,
      text: [!index && `${request.serverName}: ${request.message}`, field.title ?? id, field.description]
        .filter(Boolean)
        .join('\n'),
      multiple: field.type === 'array',
      options: labelsOf(field).map((label) => ({ label, description: '' })),
    })),
  );
  if (!answers) return { action: 'cancel' };
  const filled = fields.flatMap(([id, field]) => (answers[id]?.length ? [[id, formValue(field, answers[id])]] : []));
  return { action: 'accept', content: Object.fromEntries(filled) };
}
