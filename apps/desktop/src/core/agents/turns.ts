import type { SessionOptions } from './adapter.ts';

export interface Turns {
  /** Runs `begin`, and waits for `end`. A turn that was stopped has not failed, whatever the agent says. */
  run(begin: () => unknown): Promise<void>;
  end(failure?: string): void;
  running(): boolean;
  /** Notes that the user has stopped the running turn. False if there is none. */
  stop(): boolean;
  stopped(): boolean;
}

/** Keeps a session's one running turn. The end of the agent's process, given with its cause, fails it. */
export function trackTurns(ended: Promise<string>): Turns {
  let turn: (PromiseWithResolvers<void> & { stopped: boolean }) | null = null;
  let gone: string | undefined;

  function end(failure?: string) {
    if (failure === undefined || turn?.stopped) turn?.resolve();
    else turn?.reject(new Error(failure));
    turn = null;
  }
  void ended.then((cause) => {
    gone = cause;
    end(cause);
  });

  return {
    run(begin) {
      if (gone) return Promise.reject(new Error(gone));
      const started = { ...Promise.withResolvers<void>(), stopped: false };
      turn = started;
      Promise.try(begin).catch((error: Error) => turn === started && end(error.message));
      return started.promise;
    },
    end,
    running: () => turn !== null,
    stop() {
      if (turn) turn.stopped = true;
      return turn !== null;
    },
    stopped: () => turn?.stopped ?? false,
  };
}

/** Emits when unprompted work begins or ends. The reporter returns whether there is any. */
export function unpromptedReporter(turns: Turns, emit: SessionOptions['emit']) {
  let reported = false;
  return ({ subagents, inTurn }: { subagents: number; inTurn: boolean }): boolean => {
    const working = subagents > 0 || (inTurn && !turns.running());
    if (working !== reported) emit({ type: 'unprompted', working });
    reported = working;
    return working;
  };
}
