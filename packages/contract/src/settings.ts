import { AGENTS, LIMITS } from '@preamble/instructions/vocabulary';
import * as z from 'zod';
import { utf8Bytes } from './values.ts';

export const fieldText = z.string().refine((text) => utf8Bytes(text) <= LIMITS.field, {
  error: ({ input }) => `is ${utf8Bytes(String(input))} bytes; the limit is ${LIMITS.field}`,
});

const noNul = z.string().regex(/^[^\0]*$/, 'must not hold a NUL character');
export const pathText = noNul.max(4096).regex(/\S/, 'must not be empty');

const ID = '[A-Za-z0-9][\\w.-]{0,63}';
const providerId = z.string().regex(new RegExp(`^${ID}$`), 'must be letters, digits, dots, dashes or underscores');
const filter = z
  .string()
  .regex(new RegExp(`^(\\*|agent:(${AGENTS.join('|')})|${ID})$`), 'must be "*", a provider id or "agent:NAME"');
const variableName = z.string().regex(/^[^=\0\s]+$/, 'is not a variable name');

export const providerSchema = z.strictObject({
  id: providerId,
  agent: z.enum(AGENTS),
  command: pathText,
  args: z.array(noNul).default([]),
  env: z.record(variableName, noNul).default({}),
  model: noNul.optional(),
  secrets: z.array(variableName).optional(),
});

export const entrySource = z.union([
  z.object({ file: pathText }),
  z.object({ text: fieldText }),
  z.object({ detect: z.literal(true) }),
]);

export const entryOptions = z.object({ for: z.array(filter), enabled: z.boolean(), required: z.boolean() });
