import * as z from 'zod';

const threadId = z.string();
const delta = z.object({ threadId, itemId: z.string(), delta: z.string() });
const turnError = z.object({
  message: z.string(),
  codexErrorInfo: z.unknown().optional(),
  additionalDetails: z.string().nullish(),
});
const turn = z.object({ threadId, turn: z.object({ id: z.string(), status: z.string(), error: turnError.nullish() }) });
const item = z.looseObject({
  type: z.string(),
  id: z.string(),
  status: z.string().optional(),
  text: z.string().optional(),
  questions: z.array(z.object({ title: z.string(), options: z.array(z.string()).nullish() })).nullish(),
});
const of = <Method extends string, Params extends z.ZodType>(methods: Method[], params: Params) =>
  z.object({ method: z.literal(methods), params });

/** The notifications that Preamble acts on, with the fields that it reads. */
export const notification = z.discriminatedUnion('method', [
  of(['turn/started', 'turn/completed'], turn),
  of(['item/started', 'item/completed'], z.object({ threadId, item })),
  of(['item/agentMessage/delta', 'item/plan/delta', 'item/commandExecution/outputDelta'], delta),
  of(['item/reasoning/summaryTextDelta', 'item/reasoning/textDelta'], delta),
  of(['item/reasoning/summaryPartAdded'], z.object({ threadId, itemId: z.string(), summaryIndex: z.number() })),
  of(['turn/plan/updated'], z.object({ threadId, plan: z.array(z.object({ step: z.string(), status: z.string() })) })),
  of(
    ['thread/tokenUsage/updated'],
    z.object({
      threadId,
      tokenUsage: z.object({ last: z.object({ totalTokens: z.number() }), modelContextWindow: z.number().nullish() }),
    }),
  ),
  of(['error'], z.object({ threadId, error: turnError, willRetry: z.boolean() })),
]);

export type Notification = z.infer<typeof notification>;
export type Item = z.infer<typeof item>;
export type TurnError = z.infer<typeof turnError>;
