import * as z from 'zod';
import { type AgentCommand, type AgentProcess, spawnAgent } from '../process.ts';

const envelope = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

interface Listener {
  notified(method: string, params: unknown): void;
  /** Gives the result. A rejection goes back to Codex as an error. */
  asked(method: string, params: unknown): Promise<unknown>;
}

export interface AppServer extends Pick<AgentProcess, 'ended' | 'close'> {
  /** Rejects with Codex's own words, or with the cause of its end. */
  call<Result = unknown>(method: string, params: object, result?: z.ZodType<Result>): Promise<Result>;
  listen(listener: Listener): void;
}

function parseLine(line: Buffer): z.infer<typeof envelope> {
  try {
    return envelope.parse(JSON.parse(line.toString()));
  } catch {
    return {};
  }
}

/** Starts `codex app-server`, which speaks JSON-RPC without the version field, and shakes hands. */
export async function openAppServer(command: AgentCommand): Promise<AppServer> {
  const agent = spawnAgent({ ...command, args: [...command.args, 'app-server'] });
  const write = (message: object) => agent.stdin.write(`${JSON.stringify(message)}\n`);
  const waiting = new Map<string | number, PromiseWithResolvers<unknown>>();
  let listener: Listener | undefined;
  let lastId = 0;
  let gone: Error | undefined;

  agent.stdout.on('data', (line: Buffer) => {
    const { id, method, params, result, error } = parseLine(line);
    if (id === undefined) {
      if (method) listener?.notified(method, params);
    } else if (method) {
      listener?.asked(method, params).then(
        (result) => write({ id, result }),
        ({ message }: Error) => write({ id, error: { code: -32603, message } }),
      );
    } else {
      if (error) waiting.get(id)?.reject(new Error(error.message));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    }
  });
  void agent.ended.then((cause) => {
    gone = new Error(cause);
    for (const { reject } of waiting.values()) reject(gone);
  });

  const server: AppServer = {
    ended: agent.ended,
    close: agent.close,
    listen(next) {
      listener = next;
    },
    async call(method, params, result = z.any()) {
      if (gone) throw gone;
      const reply = Promise.withResolvers<unknown>();
      waiting.set(++lastId, reply);
      write({ id: lastId, method, params });
      const parsed = result.safeParse(await reply.promise);
      if (parsed.success) return parsed.data;
      const how = z.prettifyError(parsed.error);
      throw new Error(`Codex's answer to ${method} was not understood. Update Codex and Preamble.\n${how}`);
    },
  };

  const clientInfo = { name: 'preamble', title: 'Preamble', version: '1' };
  // For the plan mode and the list of background commands.
  await server.call('initialize', { clientInfo, capabilities: { experimentalApi: true } }).catch(async (error) => {
    await agent.close();
    throw error;
  });
  write({ method: 'initialized' });
  return server;
}
