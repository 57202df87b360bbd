import type { PlanStep } from '@preamble/contract';
import * as z from 'zod';

const STATES = { pending: 'pending', in_progress: 'active', completed: 'done' } as const;
const status = z.enum(['pending', 'in_progress', 'completed']);

const planCall = z.discriminatedUnion('name', [
  z.object({
    name: z.literal('TodoWrite'),
    input: z.object({ todos: z.array(z.object({ content: z.string(), status })) }),
  }),
  z.object({
    name: z.literal('TaskCreate'),
    details: z.object({ task: z.object({ id: z.string(), subject: z.string() }) }),
  }),
  z.object({
    name: z.literal('TaskUpdate'),
    input: z.object({
      taskId: z.string(),
      subject: z.string().optional(),
      status: status.or(z.literal('deleted')).optional(),
    }),
  }),
]);

/** Follows the to-do list through finished tool calls. Gives the whole list after each call that changes it. */
export function followPlan(): (call: { name: string; input: unknown; details: unknown }) => PlanStep[] | undefined {
  const tasks = new Map<string, PlanStep>();
  return (finished) => {
    const call = planCall.safeParse(finished).data;
    if (!call) return undefined;
    if (call.name === 'TodoWrite')
      return call.input.todos.map((todo) => ({ text: todo.content, state: STATES[todo.status] }));
    if (call.name === 'TaskCreate') {
      tasks.set(call.details.task.id, { text: call.details.task.subject, state: 'pending' });
    } else {
      const { taskId, subject, status } = call.input;
      // A task from an earlier session is known by its number only.
      const { text, state } = tasks.get(taskId) ?? { text: `Task ${taskId}`, state: 'pending' };
      if (status === 'deleted') tasks.delete(taskId);
      else tasks.set(taskId, { text: subject ?? text, state: status ? STATES[status] : state });
    }
    return [...tasks.values()];
  };
}
