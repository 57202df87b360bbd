import { Readable, Writable } from 'node:stream';
import { type ClientApp, type ClientContext, ndJsonStream, RequestError } from '@agentclientprotocol/sdk';
import * as z from 'zod';
import type { AgentProcess } from '../process.ts';

const LOGIN_NEEDED = RequestError.authRequired().code;
const LARGEST_MESSAGE = 64 * 1024 * 1024;
const detailsSchema = z.object({ details: z.string() });

export interface Connection {
  /** Rejects with a message for the user. */
  request: ClientContext['request'];
  cancel(sessionId: string): void;
}

export function connect(app: ClientApp, child: AgentProcess, agent: { name: string; login: string }): Connection {
  const input = Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>;
  const link = app.connect(ndJsonStream(Writable.toWeb(child.stdin), input, { maxMessageBytes: LARGEST_MESSAGE }));

  async function explain(error: Error): Promise<never> {
    if (link.signal.aborted) {
      await child.close();
      throw new Error(await child.ended);
    }
    if (!(error instanceof RequestError)) throw error;
    const said = [error.message, detailsSchema.safeParse(error.data).data?.details].filter(Boolean).join(': ');
    const advice = error.code === LOGIN_NEEDED ? `\nTo log in, ${agent.login}.` : '';
    throw new Error(`${agent.name}: ${said}${advice}`);
  }

  return {
    request: (method: string, params?: unknown) => link.agent.request<never>(method, params).catch(explain),
    cancel: (sessionId) => void link.agent.notify('session/cancel', { sessionId }).catch(() => {}),
  };
}
