import type { PermissionOption, SessionNotification, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { Offers } from '@preamble/contract';
import type { AgentEvent, SessionOptions } from '../adapter.ts';
import { approvePlan } from '../cards.ts';
import { type Reader, readUpdates } from './events.ts';
import { choose, optionOfKind } from './permissions.ts';
import type { Host, McpTool, Profile } from './profile.ts';

const COMPACT = { name: 'compact', description: 'Summarise the conversation to free its context' };
const YES_OR_NO: PermissionOption[] = [
  { optionId: 'allow', name: 'Allow', kind: 'allow_once' },
  { optionId: 'deny', name: 'Deny', kind: 'reject_once' },
];

/** Where the agent's answer to a prompt goes. */
export interface Audience {
  sessionId: string;
  emit(event: AgentEvent): void;
  /** False for a prompt of Preamble's own, for which nothing is allowed. */
  mayAct: boolean;
}

/** Takes all that an agent says and asks. Before the first prompt it drops the history that a load replays. */
export function createListener(options: SessionOptions, profile: Profile, memory: McpTool | null) {
  let audience: (Audience & { reader: Reader }) | undefined;
  let commands: Offers['commands'] = [];
  const hasCommand = (wanted: string) => commands.some(({ name }) => name === wanted);

  function onUpdate({ sessionId, update }: SessionNotification) {
    if (update.sessionUpdate === 'available_commands_update') {
      commands = update.availableCommands.map(({ name, description }) => ({ name, description }));
      options.emit({
        type: 'offers',
        offers: { commands: hasCommand(COMPACT.name) ? commands : [COMPACT, ...commands] },
      });
    } else if (sessionId === audience?.sessionId) audience.reader.read(update);
  }

  async function onPermission(request: ToolCallUpdate, choices: PermissionOption[]) {
    if (audience?.mayAct === false) return optionOfKind(choices, 'reject_once');
    const about = profile.mcpToolOf?.(request);
    if (memory && about?.server === memory.server && about.tool === memory.tool) {
      return optionOfKind(choices, 'allow_once');
    }
    const plan = options.mode !== 'full' && (await profile.planIn?.(request));
    if (plan) {
      const effect = await approvePlan(options, plan);
      return effect ? optionOfKind(choices, effect === 'deny' ? 'reject_once' : 'allow_once') : undefined;
    }
    return choose(audience?.reader.describe(request) ?? request, choices, options);
  }

  const host: Host = {
    ask: options.ask,
    permits: async (call) => (await onPermission(call, YES_OR_NO))?.kind === 'allow_once',
    sessionId: () => audience?.sessionId ?? '',
    plan: (steps) => audience?.emit({ type: 'plan', steps }),
    compacted: () => audience?.emit({ type: 'compacted' }),
  };

  return {
    host,
    onUpdate,
    onPermission,
    hasCommand,
    listen(next: Audience): Reader {
      audience = { ...next, reader: readUpdates(next.emit, profile.noticeIn) };
      return audience.reader;
    },
  };
}
