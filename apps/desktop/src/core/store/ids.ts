/** Short enough to type after `preamble thread send`. */
export const newId = (): string => crypto.randomUUID().slice(-12);
