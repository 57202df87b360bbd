import { Failure } from '@preamble/contract';
import * as z from 'zod';

/** Validates at a boundary, and names each field that is wrong. */
export function checked<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  failure = (problems: string) => new Failure('invalid', problems),
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message));
  throw failure(problems.join('; '));
}
