import type { IncomingHttpHeaders } from 'node:http';
import type { Format } from './wire-formats.ts';

// biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever an agent sent
type Json = any;

export interface ModelRequest {
  format: Format;
  /** A `turn` carries the conversation forward, a subagent's too. A `summary` is asked for by compaction. */
  purpose: 'turn' | 'summary' | 'other';
  url: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: Json;
  /** Every string of the request but for its tool definitions, unescaped and in order. */
  text: string;
  /** The part of `text` that has the system or developer role. */
  system: string;
  /** The part of `text` that follows the model's last reply: the new message, or the results of tools. */
  latest: string;
  tools: { name: string; namespace?: string }[];
  /** How often `text` holds this. */
  count(needle: string): number;
  /** `performance.now()` on arrival. */
  at: number;
  /** Resolves when the answer is complete, or the agent has hung up. */
  closed: Promise<void>;
}

const SUMMARY_PROMPT =
  /create a detailed summary|CONTEXT CHECKPOINT COMPACTION|<state_snapshot>|(detailed|anchored) summary/i;

function strings(value: Json): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(strings) : [];
}

const textOf = (...values: Json[]) => strings(values).join('\n');

function toolsIn(definitions: Json[], namespace?: string): ModelRequest['tools'] {
  return definitions.flatMap((tool) => {
    if (tool.type === 'namespace') return toolsIn(tool.tools, tool.name);
    if (tool.functionDeclarations) return toolsIn(tool.functionDeclarations);
    return { name: tool.name ?? tool.function?.name ?? tool.type, ...(namespace && { namespace }) };
  });
}

const isToolList = (item: Json) => item.type === 'additional_tools';
const isSystem = (item: Json) => item.role === 'system' || item.role === 'developer';
const isFromModel = (item: Json) => item.role === 'assistant' || item.role === 'model' || item.type?.endsWith('_call');

export function readRequest(
  arrived: Pick<ModelRequest, 'format' | 'url' | 'headers' | 'raw' | 'at' | 'closed'>,
): ModelRequest {
  const body = JSON.parse(arrived.raw);
  const items: Json[] = body.messages ?? body.input ?? body.contents ?? [];
  const messages = items.filter((item) => !isToolList(item));
  const prompt = body.system ?? body.instructions ?? body.systemInstruction;
  const tools = toolsIn([body, ...items.filter(isToolList)].flatMap((holder) => holder.tools ?? []));
  const text = textOf(prompt, messages);
  const lastSaid = messages.findLast((item) => !isSystem(item));
  const summarises = SUMMARY_PROMPT.test(tools.length ? textOf(lastSaid) : text);
  return {
    ...arrived,
    purpose: summarises ? 'summary' : tools.length ? 'turn' : 'other',
    body,
    text,
    system: textOf(prompt, messages.filter(isSystem)),
    latest: textOf(messages.slice(messages.findLastIndex(isFromModel) + 1)),
    tools,
    count: (needle) => text.split(needle).length - 1,
  };
}

/** The body without what differs between two equal runs: ids and times. */
export const withoutIds = (request: ModelRequest): unknown =>
  JSON.parse(
    request.raw
      .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{64}\b|\bses_\w+/g, 'ID')
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)/g, 'TIME')
      .replace(/\b\d{10}(\d{3}|\.\d+)\b/g, '0'),
  );
