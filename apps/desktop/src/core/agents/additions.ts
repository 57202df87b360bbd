/** The user's own text for an agent, then ours. Undefined when there is none: to Claude and Codex, '' means "erase". */
export const joinAdditions = (...texts: (string | null | undefined)[]): string | undefined =>
  texts.filter((text) => text?.trim()).join('\n\n') || undefined;

interface Flags<Name extends string> {
  /** The last value of each name, which is the one that an agent would use. */
  values: Partial<Record<Name, string>>;
  /** Every value, in order. */
  all: [name: Name, value: string][];
  rest: string[];
}

/** Takes `NAME VALUE`, `NAME=VALUE` and, for a name of one letter, `-nVALUE` out of a command line. */
export function takeFlags<Name extends string>(args: readonly string[], names: readonly Name[]): Flags<Name> {
  const flags: Flags<Name> = { values: {}, all: [], rest: [] };
  const left = [...args];
  for (let arg = left.shift(); arg !== undefined; arg = left.shift()) {
    const name = names.find((name) => arg === name || arg.startsWith(name.startsWith('--') ? `${name}=` : name));
    if (!name) {
      flags.rest.push(arg, ...(arg === '--' ? left.splice(0) : []));
      continue;
    }
    const value = arg === name ? left.shift() : arg.slice(name.length).replace(/^=/, '');
    if (value === undefined) throw new Error(`The argument ${name} needs a value.`);
    flags.values[name] = value;
    flags.all.push([name, value]);
  }
  return flags;
}
