import {
  type ClientApp,
  type ClientCapabilities,
  client,
  type PermissionOption,
  RequestError,
  type SessionNotification,
  type ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import { asJson, elicit } from '../cards.ts';
import type { Host, Server } from './profile.ts';

export const CAPABILITIES: ClientCapabilities = { elicitation: { form: {} }, session: { compaction: {}, notices: {} } };

/** OpenCode calls one of these after each approved edit, although they were not offered, and goes on without. */
const NOT_OFFERED = /^(fs|terminal)\//;

interface Handlers {
  /** The agent's name. */
  name: string;
  host: Host;
  methods: Server['methods'];
  onUpdate(notification: SessionNotification): void;
  onPermission(call: ToolCallUpdate, options: PermissionOption[]): Promise<PermissionOption | undefined>;
}

/** Preamble's end of the protocol: all that an agent may tell or ask. */
export function acpClient({ name, host, methods = {}, onUpdate, onPermission }: Handlers): ClientApp {
  const extensions = new Map(Object.entries(methods));
  return client({ name: 'preamble' })
    .onNotification('session/update', ({ params }) => onUpdate(params))
    .onNotification('*', async ({ method, params }) => void (await extensions.get(method)?.(params, host)))
    .onRequest('session/request_permission', async ({ params }) => {
      const chosen = await onPermission(params.toolCall, params.options);
      return { outcome: chosen ? { outcome: 'selected', optionId: chosen.optionId } : { outcome: 'cancelled' } };
    })
    .onRequest('elicitation/create', ({ params }) => elicit(host.ask, { ...params, serverName: name }))
    .onRequest('*', async ({ method, params }) => {
      const extension = extensions.get(method);
      if (extension) return extension(params, host);
      if (!NOT_OFFERED.test(method)) {
        await host.ask({
          type: 'approval',
          title: `${name} sent a request that Preamble does not know: ${method}`,
          detail: asJson(params),
          options: [{ id: 'decline', label: 'Decline and go on', effect: 'deny' }],
        });
      }
      throw RequestError.methodNotFound(method);
    });
}
