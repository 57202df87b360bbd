import { randomBytes } from 'node:crypto';

/** Short enough to type after `preamble thread send`. */
export const newId = (): string => randomBytes(6).toString('hex');
