// Written from Cursor's ACP manual. Its agent needs an account, so no test runs it.
import * as z from 'zod';
import { approve, question } from '../cards.ts';
import { planSteps, todoSchema } from './plan.ts';
import type { Host, Profile } from './profile.ts';

const questionsSchema = z.object({
  questions: z.array(
    z.object({
      id: z.string(),
      prompt: z.string(),
      options: z.array(z.object({ id: z.string(), label: z.string() })),
      allowMultiple: z.boolean().default(false),
    }),
  ),
});
const planSchema = z.object({ name: z.string().optional(), plan: z.string() });
const todosSchema = z.object({ todos: z.array(todoSchema.extend({ id: z.string() })), merge: z.boolean().optional() });

async function askQuestion(params: unknown, { ask }: Host) {
  const { questions } = questionsSchema.parse(params);
  const given = await question(
    ask,
    questions.map(({ id, prompt, options, allowMultiple }) => ({
      id,
      text: prompt,
      multiple: allowMultiple,
      options: options.map(({ label }) => ({ label, description: '' })),
    })),
  );
  if (!given) return { outcome: { outcome: 'cancelled' } };
  const answers = questions.map(({ id, options }) => ({
    questionId: id,
    selectedOptionIds: options.filter(({ label }) => given[id]?.includes(label)).map((option) => option.id),
  }));
  if (answers.every(({ questionId, selectedOptionIds }) => selectedOptionIds.length === given[questionId]?.length)) {
    return { outcome: { outcome: 'answered', answers } };
  }
  // An answer can hold only options, so the user's own words go as the reason for giving none.
  const reason = questions.map(({ id, prompt }) => `${prompt} ${given[id]?.join(', ') ?? ''}`).join('\n');
  return { outcome: { outcome: 'skipped', reason } };
}

async function createPlan(params: unknown, { ask }: Host) {
  const { name, plan } = planSchema.parse(params);
  const effect = await approve(ask, { title: name ?? 'Go ahead with this plan?', detail: plan });
  return { outcome: { outcome: effect === 'allow' ? 'accepted' : effect ? 'rejected' : 'cancelled' } };
}

export const cursor: Profile = {
  login: 'run `cursor-agent login` in a terminal, or give this provider a CURSOR_API_KEY',
  environment: async () => ({}),

  async server({ provider }) {
    const known = new Map<string, z.infer<typeof todoSchema>>();
    async function updateTodos(params: unknown, host: Host) {
      const { todos, merge } = todosSchema.parse(params);
      if (!merge) known.clear();
      for (const todo of todos) known.set(todo.id, todo);
      host.plan(planSteps([...known.values()]));
      return {};
    }
    const acknowledge = async () => ({});
    const methods = {
      'cursor/ask_question': askQuestion,
      'cursor/create_plan': createPlan,
      'cursor/update_todos': updateTodos,
      'cursor/task': acknowledge,
      'cursor/generate_image': acknowledge,
    };
    return { args: [...provider.args, 'acp'], methods };
  },
};
