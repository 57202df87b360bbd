// One answer, as each of the four model APIs would send it.

export interface Call {
  id: string;
  name: string;
  /** A string only for the free-form tools of the Responses API. */
  input: object | string;
  namespace?: string | undefined;
}

export interface Answer {
  id: string;
  model: string;
  reasoning: string | undefined;
  chunks: AsyncIterable<string>;
  calls: Call[];
  usage: { input: number; output: number };
}

interface WireFormat {
  path: RegExp;
  /** The payloads of the server-sent events. One with a `type` is sent under that event name. */
  stream(answer: Answer): AsyncIterable<object | string>;
  /** The body for a request that does not stream. */
  whole?(answer: Answer, text: string): object;
}

const anthropicMessage = ({ id, model, usage }: Answer) => ({
  id: `msg_${id}`,
  type: 'message',
  role: 'assistant',
  model,
  content: [],
  usage: { input_tokens: usage.input, output_tokens: usage.output },
});

const anthropic: WireFormat = {
  path: /\/messages$/,
  whole: (answer, text) => ({
    ...anthropicMessage(answer),
    content: [{ type: 'text', text }],
    stop_reason: 'end_turn',
  }),
  async *stream(answer) {
    let index = 0;
    const open = (content_block: object) => ({ type: 'content_block_start', index, content_block });
    const add = (delta: object) => ({ type: 'content_block_delta', index, delta });
    const close = () => ({ type: 'content_block_stop', index: index++ });
    const message = anthropicMessage(answer);

    yield { type: 'message_start', message };
    if (answer.reasoning) {
      yield open({ type: 'thinking', thinking: '', signature: '' });
      yield add({ type: 'thinking_delta', thinking: answer.reasoning });
      yield add({ type: 'signature_delta', signature: 'c2NyaXB0ZWQ=' });
      yield close();
    }
    let writing = false;
    for await (const text of answer.chunks) {
      if (!writing) yield open({ type: 'text', text: '' });
      writing = true;
      yield add({ type: 'text_delta', text });
    }
    if (writing) yield close();
    for (const { id, name, input } of answer.calls) {
      yield open({ type: 'tool_use', id, name, input: {} });
      yield add({ type: 'input_json_delta', partial_json: JSON.stringify(input) });
      yield close();
    }
    const stop_reason = answer.calls.length ? 'tool_use' : 'end_turn';
    yield { type: 'message_delta', delta: { stop_reason }, usage: message.usage };
    yield { type: 'message_stop' };
  },
};

const responses: WireFormat = {
  path: /\/responses$/,
  async *stream({ id, reasoning, chunks, calls, usage }) {
    const added = (item: object) => ({ type: 'response.output_item.added', item });
    const done = (item: object) => ({ type: 'response.output_item.done', item });

    yield { type: 'response.created', response: { id: `resp_${id}` } };
    if (reasoning) {
      const thought = { type: 'reasoning', id: `rs_${id}`, summary: [] };
      yield added(thought);
      yield { type: 'response.reasoning_summary_text.delta', item_id: thought.id, summary_index: 0, delta: reasoning };
      yield done({ ...thought, summary: [{ type: 'summary_text', text: reasoning }] });
    }
    const message = { type: 'message', role: 'assistant', id: `msg_${id}`, content: [] };
    let text = '';
    for await (const delta of chunks) {
      if (!text) yield added(message);
      text += delta;
      yield { type: 'response.output_text.delta', item_id: message.id, delta };
    }
    if (text) yield done({ ...message, content: [{ type: 'output_text', text }] });
    for (const { id: call_id, name, namespace, input } of calls) {
      yield typeof input === 'string'
        ? done({ type: 'custom_tool_call', call_id, name, namespace, input })
        : done({ type: 'function_call', call_id, name, namespace, arguments: JSON.stringify(input) });
    }
    const tokens = { input_tokens: usage.input, output_tokens: usage.output, total_tokens: usage.input + usage.output };
    yield { type: 'response.completed', response: { id: `resp_${id}`, usage: tokens } };
  },
};

const chatCompletion = ({ id, model }: Answer, object: string, choice: object) => ({
  id: `chatcmpl_${id}`,
  object,
  created: 1,
  model,
  choices: [{ index: 0, finish_reason: null, ...choice }],
});

const chatUsage = ({ usage }: Answer) => ({
  prompt_tokens: usage.input,
  completion_tokens: usage.output,
  total_tokens: usage.input + usage.output,
});

const chat: WireFormat = {
  path: /\/chat\/completions$/,
  whole: (answer, content) => ({
    ...chatCompletion(answer, 'chat.completion', { message: { role: 'assistant', content }, finish_reason: 'stop' }),
    usage: chatUsage(answer),
  }),
  async *stream(answer) {
    const chunk = (delta: object, finish_reason: string | null = null) =>
      chatCompletion(answer, 'chat.completion.chunk', { delta, finish_reason });

    yield chunk({ role: 'assistant' });
    if (answer.reasoning) yield chunk({ reasoning_content: answer.reasoning });
    for await (const content of answer.chunks) yield chunk({ content });
    for (const [index, { id, name, input }] of answer.calls.entries()) {
      const call = { index, id, type: 'function', function: { name, arguments: JSON.stringify(input) } };
      yield chunk({ tool_calls: [call] });
    }
    yield { ...chunk({}, answer.calls.length ? 'tool_calls' : 'stop'), usage: chatUsage(answer) };
    yield '[DONE]';
  },
};

const geminiParts = (parts: object[]) => ({ candidates: [{ index: 0, content: { role: 'model', parts } }] });

const geminiEnd = ({ usage }: Answer, parts: object[]) => ({
  candidates: [{ ...geminiParts(parts).candidates[0], finishReason: 'STOP' }],
  usageMetadata: {
    promptTokenCount: usage.input,
    candidatesTokenCount: usage.output,
    totalTokenCount: usage.input + usage.output,
  },
});

const gemini: WireFormat = {
  path: /:(streamG|g)enerateContent$/,
  whole: (answer, text) => geminiEnd(answer, [{ text }]),
  async *stream(answer) {
    if (answer.reasoning) yield geminiParts([{ text: answer.reasoning, thought: true }]);
    for await (const text of answer.chunks) yield geminiParts([{ text }]);
    const calls = answer.calls.map(({ name, input }) => ({ functionCall: { name, args: input } }));
    yield geminiEnd(answer, calls.length ? calls : [{ text: '' }]);
  },
};

export const WIRE_FORMATS = { anthropic, responses, chat, gemini };
export type Format = keyof typeof WIRE_FORMATS;
