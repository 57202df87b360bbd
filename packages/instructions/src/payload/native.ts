// Step 4: leave out what the agents load by themselves.
import { decodeText, orNull } from '../disk.ts';
import { missedFiles } from '../load-map/missed.ts';
import { realOrSame } from '../place.ts';
import { providerEnvironment } from '../provider-environment.ts';
import { AGENT_NAMES, type Provider } from '../vocabulary.ts';
import { contentOf, type Draft, isSent, ruled } from './draft.ts';
import { MOST_ON_DISK } from './read.ts';
import type { Scope } from './scope.ts';

type Loads = ReturnType<typeof missedFiles> & {
  /** For each text that the agent loads: how many of its characters. */
  lengths: Map<string, number>;
};

export interface Natives {
  /** Worked out at the first call: a payload of texts alone needs no load map. */
  of(provider: Provider): Loads;
}

export function nativesIn(
  { place, home, trusted, env: userEnv, disk }: Scope,
  reported: string[] | undefined,
): Natives {
  const { folder, root } = place ?? { folder: home, root: home };

  function loadsOf(provider: Provider): Loads {
    const { env } = providerEnvironment(provider, userEnv);
    const loads = missedFiles(
      { folder, root, agent: provider.agent, env, args: provider.args, trusted, reported },
      disk,
    );
    const lengths = new Map<string, number>();
    const record = (real: string, bytes?: number) => {
      const raw = orNull(disk.bytes(real, MOST_ON_DISK));
      const text = orNull(disk.text(real, MOST_ON_DISK));
      if (raw && text) lengths.set(contentOf(text), bytes ? decodeText(raw.subarray(0, bytes)).length : text.length);
    };
    for (const { path, from } of loads.missed) if (from > 0) record(realOrSame(path, disk), from);
    for (const real of loads.native) record(real);
    return { ...loads, lengths };
  }

  const known = new Map<Provider, Loads>();
  return {
    of(provider) {
      const loads = known.get(provider) ?? loadsOf(provider);
      known.set(provider, loads);
      return loads;
    },
  };
}

/** A file is `native` if every reader has it whole. If every reader has its start, only the rest is left to send. */
export function markNative(draft: Draft, natives: Natives): Draft {
  const { real, readers } = draft;
  if (!real || readers.length === 0) return draft;
  const loads = readers.map(natives.of);
  const who = [...new Set(readers.map(({ agent }) => AGENT_NAMES[agent]))].join(' and ');
  if (loads.every(({ native }) => native.includes(real))) return ruled(draft, 'native', `loaded by ${who} itself`);
  if (!isSent(draft)) return draft;

  const content = contentOf(draft.text);
  const known = Math.min(...loads.map(({ lengths }) => lengths.get(content) ?? 0));
  return known < content.length
    ? { ...draft, known }
    : ruled(draft, 'native', `the same text is loaded by ${who} itself`);
}
