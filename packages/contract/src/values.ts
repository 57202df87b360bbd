// Apart from the schemas, so that the window can use these without loading zod.

export const utf8Bytes = (text: string): number => new TextEncoder().encode(text).length;

/** Stands for a stored secret outside the main process. Saving it back keeps the stored value. */
export const MASK = '••••••••';

export const isSecret = (name: string, marked: readonly string[] = []): boolean =>
  marked.includes(name) || /(KEY|TOKEN|SECRET|PASSWORD|PASSWD)($|_)/i.test(name);
