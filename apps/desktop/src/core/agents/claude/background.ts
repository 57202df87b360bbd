import type { SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { SessionOptions } from '../adapter.ts';
import { type Turns, unpromptedReporter } from '../turns.ts';

type Task = Extract<SDKMessage, { subtype: 'background_tasks_changed' }>['tasks'][number];

/** The turn in which Claude Code reads a subagent's report begins a moment after that subagent has gone. */
const HANDOVER_MS = 500;

/** What Claude Code does apart from answering a message. A command that only runs, such as a server, is not work. */
export function followBackground(turns: Turns, emit: SessionOptions['emit']) {
  const reportUnprompted = unpromptedReporter(turns, emit);
  let tasks: Task[] = [];
  let inTurn = false;
  let working = false;
  let handover: NodeJS.Timeout | undefined;
  const subagents = () =>
    tasks.filter(({ task_type }) => task_type === 'local_agent' || task_type === 'local_workflow');

  function report() {
    clearTimeout(handover);
    working = reportUnprompted({ subagents: subagents().length, inTurn });
  }

  return {
    names: () => tasks.map(({ description }) => description),
    subagentIds: () => subagents().map(({ task_id }) => task_id),
    hear(message: SDKMessage) {
      if (message.type === 'result' || (message.type === 'system' && message.subtype === 'init')) {
        inTurn = message.type === 'system';
        report();
      } else if (message.type === 'system' && message.subtype === 'background_tasks_changed') {
        tasks = message.tasks.filter(({ ambient }) => !ambient);
        clearTimeout(handover);
        if (working) handover = setTimeout(report, HANDOVER_MS).unref();
        else report();
      }
    },
  };
}
