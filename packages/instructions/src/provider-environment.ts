import { homeOf } from './paths.ts';
import type { Environment, Provider } from './vocabulary.ts';

export interface ProviderEnvironment {
  /** The user's variables, then the provider's. */
  env: Record<string, string>;
  /** The provider's alone, with each `${NAME}` and a leading `~/` filled in. */
  own: Record<string, string>;
  /** The names that the provider asks for and the user's environment lacks. An empty value is not lacking. */
  unset: string[];
}

export function providerEnvironment(provider: Pick<Provider, 'env'>, userEnv: Environment): ProviderEnvironment {
  const user = new Map(Object.entries(userEnv).filter((pair): pair is [string, string] => pair[1] !== undefined));
  const unset = new Set<string>();
  const fill = (_: string, name: string | undefined) => {
    if (!name) return homeOf(userEnv);
    if (!user.has(name)) unset.add(name);
    return user.get(name) ?? '';
  };
  // No shell does it for us, and an agent would make a folder called `~` in the repository.
  const expand = (value: string) => value.replace(/^~(?=\/)|\$\{([A-Za-z_]\w*)\}/g, fill);
  const own = Object.fromEntries(Object.entries(provider.env).map(([name, value]) => [name, expand(value)]));
  return { env: { ...Object.fromEntries(user), ...own }, own, unset: [...unset] };
}
