import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';
import manifest from '../../../../package.json' with { type: 'json' };
import { callAs, startFolder } from './app.ts';
import { listThreads, readThread } from './thread-views.ts';

const call = callAs('mcp');

const id = z.string().describe("The thread's id");
const path = z.string().describe('The start folder');
const provider = z.string().describe('A provider id, such as claude, codex, gemini, opencode or copilot');
const instructions = z.string().optional().describe("The thread's role, duties and limits. At most 32 KiB");
const memory = z.string().optional().describe('Facts for the thread to keep in mind. At most 32 KiB');
const title = z.string().optional();

async function summaryOf(threadId: string) {
  const { log: _, ...thread } = await readThread(call, threadId, 0);
  return thread;
}

export async function mcpCommand(): Promise<void> {
  const server = new McpServer({ name: 'preamble', version: manifest.version });

  function tool<Shape extends z.ZodRawShape>(
    name: string,
    { description, readOnly = false }: { description: string; readOnly?: boolean },
    shape: Shape,
    run: (input: z.output<z.ZodObject<Shape>>) => Promise<object>,
  ) {
    const inputSchema: z.ZodObject = z.strictObject(shape);
    server.registerTool(name, { description, inputSchema, annotations: { readOnlyHint: readOnly } }, async (input) => {
      const value = await run(input as z.output<z.ZodObject<Shape>>);
      const isError = 'notes' in value && 'status' in value && value.status === 'failed';
      return { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: { ...value }, isError };
    });
  }

  tool(
    'thread_launch',
    { description: 'Makes a thread: a conversation with a coding agent that keeps its own instructions and memory.' },
    {
      path,
      provider,
      title,
      instructions,
      memory,
      message: z
        .string()
        .optional()
        .describe('A first message. It is sent without waiting; thread_read shows the reply'),
      parent: z
        .string()
        .optional()
        .describe("Makes it a delegated child of this thread, with none of the parent's history or fields"),
      requestId: z.string().optional().describe('A repeated call with the same value gives the same thread'),
    },
    async ({ path: dir, ...input }) =>
      summaryOf((await call('thread.launch', { ...input, folder: startFolder(dir) })).id),
  );

  tool(
    'thread_send',
    {
      description:
        'Sends a message and gives the reply. The status needs_you means that the user must answer in the window.',
    },
    {
      id,
      message: z.string(),
      wait: z.boolean().default(true).describe('False returns at once; use it for long work'),
    },
    ({ message, ...input }) => call('thread.send', { ...input, text: message }),
  );

  tool(
    'thread_read',
    { description: "Gives a thread's status, instructions, memory and the end of its work log.", readOnly: true },
    { id, last: z.int().min(0).max(1000).default(30).describe('How many items of the log') },
    (input) => readThread(call, input.id, input.last),
  );

  tool(
    'thread_update',
    { description: "Replaces a thread's instructions or memory from its next message on, renames it or archives it." },
    {
      id,
      instructions,
      memory,
      title,
      archived: z.boolean().optional(),
      ifRevision: z.int().optional().describe('Change nothing unless the thread is still at this revision'),
    },
    async ({ title: newTitle, archived, ...fields }) => {
      if ((fields.instructions ?? fields.memory ?? fields.ifRevision) !== undefined) await call('thread.set', fields);
      if (newTitle !== undefined || archived !== undefined)
        await call('thread.update', { id: fields.id, title: newTitle, archived });
      return summaryOf(fields.id);
    },
  );

  tool('thread_list', { description: 'Lists the threads, the latest first.', readOnly: true }, {}, () =>
    listThreads(call),
  );

  tool(
    'instructions_preview',
    {
      description: 'Gives the exact text that a provider would get in a folder, and the status of each part.',
      readOnly: true,
    },
    { path, provider, thread: z.string().optional().describe("Adds this thread's instructions and memory") },
    (input) =>
      call('payload.preview', { folder: startFolder(input.path), providers: [input.provider], threadId: input.thread }),
  );

  await server.connect(new StdioServerTransport());
}
