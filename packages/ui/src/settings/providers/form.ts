import { type Agent, isSecret, type Provider } from '@preamble/contract';
import { joinWords, splitWords } from './words.ts';

export interface Variable {
  key: string;
  name: string;
  value: string;
  /** Marked as a secret, although its name does not say so. */
  marked: boolean;
}

/** A provider as it is typed. */
export interface Form {
  id: string;
  agent: Agent;
  command: string;
  args: string;
  model: string;
  variables: Variable[];
}

export const variable = (name = '', value = '', marked = false): Variable => ({
  key: crypto.randomUUID(),
  name,
  value,
  marked,
});

/** Rows of the form `before` keep their keys, and so their focus; one that is still blank stays too. */
export function formOf({ id, agent, command, args, model = '', env, secrets = [] }: Provider, before?: Form): Form {
  const old = before?.variables ?? [];
  const variables = Object.entries(env).map(([name, value]) => {
    const row = variable(name, value, secrets.includes(name));
    return { ...row, key: old.find((other) => other.name === name)?.key ?? row.key };
  });
  return {
    id,
    agent,
    command,
    args: joinWords(args),
    model,
    variables: [...variables, ...old.filter(({ name }) => !name)],
  };
}

/** Throws what the user has to mend. */
export function providerOf({ id, agent, command, args, model, variables }: Form): Provider {
  const words = splitWords(args);
  if (!words) throw new Error('A quote in the arguments is not closed.');
  const named = variables.filter(({ name, value }) => name || value);
  if (named.some(({ name }) => !name)) throw new Error('A variable has a value but no name.');
  const twice = named.find(({ name }, index) => named.findIndex((other) => other.name === name) < index);
  if (twice) throw new Error(`${twice.name} is set twice.`);
  return {
    id: id.trim(),
    agent,
    command: command.trim(),
    args: words,
    model: model.trim() || undefined,
    env: Object.fromEntries(named.map(({ name, value }) => [name, value])),
    secrets: named.filter(({ name, marked }) => marked && !isSecret(name)).map(({ name }) => name),
  };
}

/** The `NAME=value` assignments in text that was copied from a shell script or an .env file. */
export function variablesIn(text: string): Variable[] {
  return text
    .split('\n')
    .filter((line) => !line.trimStart().startsWith('#'))
    .flatMap((line) => splitWords(line) ?? [])
    .flatMap((word) => {
      const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)$/.exec(word) ?? [];
      return name ? [variable(name, value.replace(/^\$([A-Za-z_]\w*)$/, '$${$1}'))] : [];
    });
}
