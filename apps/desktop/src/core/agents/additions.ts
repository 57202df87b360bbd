/** The user's own text for an agent, then ours. Undefined when there is none: to Claude and Codex, '' means "erase". */
export const joinAdditions = (...texts: (string | null | undefined)[]): string | undefined =>
  texts.filter((text) => text?.trim()).join('\n\n') || undefined;

/** Takes `NAME VALUE` and `NAME=VALUE` out of a command line. As in the agents, the last of a name wins. */
export function takeFlags<Name extends string>(
  args: readonly string[],
  names: readonly Name[],
): { values: Partial<Record<Name, string>>; rest: string[] } {
  const values: Partial<Record<Name, string>> = {};
  const rest: string[] = [];
  const left = [...args];
  for (let arg = left.shift(); arg !== undefined; arg = left.shift()) {
    if (arg === '--') return { values, rest: [...rest, arg, ...left] };
    const name = names.find((name) => arg === name || arg.startsWith(`${name}=`));
    if (!name) rest.push(arg);
    else if (arg === name && !left.length) throw new Error(`The argument ${name} needs a value.`);
    else values[name] = arg === name ? left.shift() : arg.slice(name.length + 1);
  }
  return { values, rest };
}
