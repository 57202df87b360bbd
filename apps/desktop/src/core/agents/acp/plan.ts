import type { PlanStep } from '@preamble/contract';
import * as z from 'zod';

/** ACP's plan entries, and the to-do lists that agents send in their place. */
export const todoSchema = z.object({ content: z.string(), status: z.string() });

export const planSteps = (todos: z.infer<typeof todoSchema>[]): PlanStep[] =>
  todos
    .filter(({ status }) => status !== 'cancelled')
    .map(({ content, status }) => ({
      text: content,
      state: status === 'completed' ? 'done' : status === 'in_progress' ? 'active' : 'pending',
    }));
