import { type AppEvent, type Input, messageOf, type Operation, type Output } from '@preamble/contract';
import { useEffect, useEffectEvent, useState } from 'react';
import { bridge, call } from './shell.ts';

interface Answer<Value> {
  data?: Value;
  error?: string;
}

/**
 * The answer to an operation that only reads, asked again when the input changes or `staleOn` accepts an event.
 * A null input asks nothing. The last answer stays until the next one is in, so nothing flickers.
 */
export function useQuery<Name extends Operation>(
  name: Name,
  input: Input<Name> | null,
  staleOn?: (event: AppEvent) => boolean,
): Answer<Output<Name>> & { loading: boolean } {
  const key = JSON.stringify(input);
  const [answer, setAnswer] = useState<Answer<Output<Name>> & { key?: string }>({});
  const isStale = useEffectEvent((event: AppEvent) => staleOn?.(event));

  useEffect(() => {
    const asked: Input<Name> | null = JSON.parse(key);
    if (asked === null) return;
    let live = true;
    let wanted = 0;
    // A burst of events makes one more call, after the one that is under way.
    const ask = async () => {
      if (wanted++ > 0) return;
      while (live && wanted > 0) {
        wanted = 1;
        const next = await call(name, asked).then(
          (data) => ({ data }),
          (error) => ({ error: messageOf(error) }),
        );
        if (live) setAnswer({ ...next, key });
        wanted--;
      }
    };
    ask();
    const unsubscribe = bridge().subscribe((event) => isStale(event) && ask());
    return () => {
      live = false;
      unsubscribe();
    };
  }, [name, key]);

  return input === null ? { loading: false } : { ...answer, loading: answer.key !== key };
}
