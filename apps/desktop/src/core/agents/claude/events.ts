import type {
  SDKAssistantMessage,
  SDKMessage,
  SDKPartialAssistantMessage,
  SDKUserMessage,
  SlashCommand,
} from '@anthropic-ai/claude-agent-sdk/core';
import type { Offers } from '@preamble/contract';
import type { AgentEvent } from '../adapter.ts';
import { followPlan } from './plan.ts';
import { describeCall, describeResult, QUESTION_TOOL } from './tools.ts';

const TOKEN_KINDS = [
  'input_tokens',
  'cache_read_input_tokens',
  'cache_creation_input_tokens',
  'output_tokens',
] as const;

/** It also lists commands for its own use, for its terminal's looks, and ones that only say they are gone. */
const NOT_FOR_A_WINDOW = /^(__.*|workflow-launch-exec|heapdump|color|focus)$/;

export const offeredCommands = (commands: SlashCommand[]): Offers['commands'] =>
  commands
    .filter(({ name, description }) => !NOT_FOR_A_WINDOW.test(name) && !description.startsWith('(removed)'))
    .map(({ name, description }) => ({ name, description }));

/** Turns Claude Code's messages into events. `size` is the model's context window. */
export function translator(size: number): (message: SDKMessage) => Iterable<AgentEvent> {
  const calls = new Map<string, { name: string; input: unknown }>();
  const planAfter = followPlan();
  let streaming = '';
  const tokens = new Map<string, number>();

  function* fromStream({ event }: SDKPartialAssistantMessage): Iterable<AgentEvent> {
    if (event.type === 'content_block_delta') {
      const id = `${streaming}:${event.index}`;
      if (event.delta.type === 'text_delta') yield { type: 'text', id, delta: event.delta.text };
      if (event.delta.type === 'thinking_delta') yield { type: 'reasoning', id, delta: event.delta.thinking };
    }
    if (event.type === 'message_start') {
      streaming = event.message.id;
      for (const kind of TOKEN_KINDS) tokens.set(kind, event.message.usage?.[kind] ?? 0);
    }
    // Anthropic counts the input at the start of a reply; proxies often do so only at the end.
    if (event.type === 'message_delta') {
      const used = TOKEN_KINDS.reduce((sum, kind) => sum + (event.usage?.[kind] ?? tokens.get(kind) ?? 0), 0);
      if (size) yield { type: 'context', used, size };
    }
  }

  function* fromAssistant({ message, error, parent_tool_use_id, uuid }: SDKAssistantMessage): Iterable<AgentEvent> {
    // An error comes again as the turn's result, and a subagent's words as its tool's output.
    const unheard = message.id !== streaming && !error && !parent_tool_use_id;
    for (const block of message.content) {
      if (block.type === 'text' && unheard) yield { type: 'text', id: uuid, delta: block.text };
      if (block.type !== 'tool_use' || block.name === QUESTION_TOOL) continue;
      calls.set(block.id, block);
      yield {
        type: 'tool',
        id: block.id,
        call: { ...describeCall(block.name, block.input), state: 'running', output: '' },
      };
    }
  }

  function* fromTools({ message, tool_use_result: details, parent_tool_use_id }: SDKUserMessage): Iterable<AgentEvent> {
    for (const block of Array.isArray(message.content) ? message.content : []) {
      if (block.type !== 'tool_result') continue;
      const { tool_use_id: id, content = '', is_error: failed = false } = block;
      const call = calls.get(id);
      if (!call) continue;
      calls.delete(id);
      const output =
        typeof content === 'string'
          ? content
          : content.map((part) => (part.type === 'text' ? part.text : `[${part.type}]`)).join('\n');
      yield { type: 'tool', id, call: describeResult(call.name, failed, output, details) };
      const steps = !failed && !parent_tool_use_id && planAfter({ ...call, details });
      if (steps) yield { type: 'plan', steps };
    }
  }

  function* fromSystem(message: Extract<SDKMessage, { type: 'system' }>): Iterable<AgentEvent> {
    switch (message.subtype) {
      case 'compact_boundary': {
        yield { type: 'compacted' };
        const used = message.compact_metadata.post_tokens;
        if (used && size) yield { type: 'context', used, size };
        return;
      }
      case 'commands_changed':
        return yield { type: 'offers', offers: { commands: offeredCommands(message.commands) } };
      case 'local_command_output':
        return yield { type: 'text', id: message.uuid, delta: message.content };
      case 'informational':
        if (message.level === 'warning') yield { type: 'note', text: message.content };
        return;
      case 'api_retry': {
        const cause = message.error_status ? `answered ${message.error_status}` : 'could not be reached';
        const text = `The model's server ${cause}. Claude Code will try up to ${message.max_retries} more times.`;
        if (message.attempt === 1 && message.error !== 'authentication_failed') yield { type: 'note', text };
      }
    }
  }

  return (message) => {
    if (message.type === 'stream_event' && !message.parent_tool_use_id) return fromStream(message);
    if (message.type === 'assistant') return fromAssistant(message);
    if (message.type === 'user') return fromTools(message);
    if (message.type === 'conversation_reset') return [{ type: 'cleared' }, { type: 'context', used: 0, size }];
    return message.type === 'system' ? fromSystem(message) : [];
  };
}
