// A scripted model on loopback. It speaks every agent's wire format and records what it is sent.
import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import zlib from 'node:zlib';
import { type ModelRequest, readRequest } from './model-request.ts';
import { type Answer, type Call, type Format, WIRE_FORMATS } from './wire-formats.ts';

export { type ModelRequest, withoutIds } from './model-request.ts';

const DEFAULT_REPLY = 'scripted reply';
export const SUMMARY = 'scripted summary';

interface ToolUse {
  /** The tool's name, or the end of it: `memory_update` finds `mcp__preamble__memory_update`. */
  name: string;
  input: object | string;
}

interface Reply {
  /** A list is streamed piece by piece, `delay` milliseconds apart. */
  text?: string | string[];
  delay?: number;
  /** Keeps the stream open after the text: until this settles, or (`true`) until the agent hangs up. */
  hold?: true | Promise<unknown>;
  reasoning?: string;
  tool?: ToolUse | ToolUse[];
  /** Runs this command with the agent's own shell tool. */
  shell?: string;
  usage?: { input: number; output?: number };
  /** An HTTP error in place of an answer. Agents retry 429 and 5xx. */
  error?: { status: number; message: string };
}

type Scripted = Reply | string | undefined;
type Script = (request: ModelRequest) => Scripted | Promise<Scripted>;

export interface Model {
  url: string;
  /** The requests that carry a conversation forward, in order. */
  turns: ModelRequest[];
  /** All others: titles, summaries. */
  side: ModelRequest[];
  /** Queues one reply for each of the next turn requests. After a tool call the agent sends another. */
  reply(...replies: (Reply | string | Script)[]): void;
  /** Asked first about every request, side requests too. `undefined` leaves it to the queue, then to the default. */
  script(script: Script): void;
  /** `turns[index]`, once it has arrived. */
  turn(index: number): Promise<ModelRequest>;
  /** The latest turn request. Throws if there is none. */
  lastTurn(): ModelRequest;
  close(): Promise<void>;
}

function shellUse(request: ModelRequest, command: string): ToolUse {
  const described = { command, description: 'Run a command' };
  return {
    anthropic: { name: 'Bash', input: described },
    responses: { name: 'exec_command', input: { cmd: command } },
    chat: { name: 'bash', input: described },
    gemini: { name: 'run_shell_command', input: described },
  }[request.format];
}

function callFor({ tools }: ModelRequest, { name, input }: ToolUse, id: string): Call {
  const offered = tools.find((tool) => tool.name === name) ?? tools.find((tool) => tool.name.endsWith(name));
  if (offered) return { id, input, ...offered };
  // Codex offers its newer models one tool, `exec`, whose JavaScript calls the others.
  const exec = tools.find((tool) => tool.name === 'exec');
  if (!exec) return { id, name, input };
  const found = `ALL_TOOLS.find((tool) => tool.name.endsWith(${JSON.stringify(name)})).name`;
  return { id, ...exec, input: `text(await tools[${found}](${JSON.stringify(input)}))` };
}

function answerFor(request: ModelRequest, reply: Reply, id: string): Answer {
  const uses = [reply.shell ? shellUse(request, reply.shell) : [], reply.tool ?? []].flat();
  async function* chunks() {
    for (const chunk of [reply.text ?? (uses.length || reply.hold ? [] : DEFAULT_REPLY)].flat()) {
      yield chunk;
      if (reply.delay) await sleep(reply.delay);
    }
    if (reply.hold) await (reply.hold === true ? request.closed : Promise.race([reply.hold, request.closed]));
  }
  return {
    id,
    model: request.body.model,
    reasoning: reply.reasoning,
    chunks: chunks(),
    calls: uses.map((use, index) => callFor(request, use, `call_${id}_${index}`)),
    usage: { output: 2, input: 100, ...reply.usage },
  };
}

function sideReply({ purpose, body }: ModelRequest): string {
  if (purpose === 'summary') return SUMMARY;
  // Gemini asks the model, in JSON, who speaks next and how hard the task is.
  const wantsJson = body.generationConfig?.responseMimeType === 'application/json';
  return wantsJson ? JSON.stringify({ reasoning: '', next_speaker: 'user', complexity_score: 1 }) : 'Scripted title';
}

const sendJson = (response: http.ServerResponse, status: number, body: object) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

async function send(response: http.ServerResponse, request: ModelRequest, reply: Reply, id: string) {
  if (reply.error) {
    const { status, message } = reply.error;
    return sendJson(response, status, { type: 'error', error: { type: 'scripted_error', code: status, message } });
  }
  const { stream, whole } = WIRE_FORMATS[request.format];
  const answer = answerFor(request, reply, id);
  if (whole && !request.body.stream && !request.url.includes(':stream')) {
    return sendJson(response, 200, whole(answer, (await Array.fromAsync(answer.chunks)).join('')));
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for await (const event of stream(answer)) {
    if (response.destroyed) break;
    if (typeof event === 'string') response.write(`data: ${event}\n\n`);
    else response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  }
  return response.end();
}

export async function startModel(): Promise<Model> {
  const turns: ModelRequest[] = [];
  const side: ModelRequest[] = [];
  const queue: (Reply | string | Script)[] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  let script: Script = () => undefined;

  async function replyTo(request: ModelRequest): Promise<Reply> {
    const next = (await script(request)) ?? (request.purpose === 'turn' ? queue.shift() : sideReply(request));
    const reply = typeof next === 'function' ? await next(request) : next;
    return typeof reply === 'string' ? { text: reply } : (reply ?? {});
  }

  const server = http.createServer(async (incoming, response) => {
    const at = performance.now();
    const closed = new Promise<void>((resolve) => response.once('close', resolve));
    const { url = '', headers, method } = incoming;
    const formats = Object.keys(WIRE_FORMATS) as Format[];
    const format = formats.find((name) => WIRE_FORMATS[name].path.test(url.replace(/\?.*/, '')));
    const bytes = await buffer(incoming).catch(() => null);
    if (url.includes('/count_tokens')) return sendJson(response, 200, { input_tokens: 100 });
    if (method !== 'POST' || !format || !bytes) return sendJson(response, 404, {});
    const raw = String(headers['content-encoding'] === 'zstd' ? zlib.zstdDecompressSync(bytes) : bytes);
    const request = readRequest({ format, url, headers, raw, at, closed });
    (request.purpose === 'turn' ? turns : side).push(request);
    const id = String(turns.length + side.length);
    arrivals.emit('request');
    return send(response, request, await replyTo(request), id);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    turns,
    side,
    reply: (...replies) => void queue.push(...replies),
    script(next) {
      script = next;
    },
    async turn(index) {
      while (!turns[index]) await once(arrivals, 'request');
      return turns[index];
    },
    lastTurn() {
      const request = turns.at(-1);
      if (!request) throw new Error('The model has had no turn request');
      return request;
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
