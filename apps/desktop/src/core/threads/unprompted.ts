import type { Running } from './session.ts';

/** An agent's work between turns. Once stopped, it is over for the user, and the agent is killed if it goes on. */
export function trackUnprompted(grace: number, onChange: () => void) {
  let working = false;
  let stopping: PromiseWithResolvers<void> | undefined;
  return {
    goesOn: () => working && !stopping,
    isStopping: () => stopping !== undefined,
    /** Resolves when the agent has obeyed a stop, or is gone. */
    stopped: () => stopping?.promise,

    set(now: boolean) {
      if (now === working) return;
      working = now;
      if (!stopping) return onChange();
      stopping.resolve();
      stopping = undefined;
    },

    stop(running: Running | undefined) {
      if (!working || stopping || !running) return;
      stopping = Promise.withResolvers();
      const force = setTimeout(running.kill, grace);
      void stopping.promise.then(() => clearTimeout(force));
      running.session.interrupt();
    },
  };
}

export type Unprompted = ReturnType<typeof trackUnprompted>;
