import * as z from 'zod';
import type { SessionOptions } from '../adapter.ts';
import { approve, asJson, elicit, question } from '../cards.ts';
import type { Translator } from './events.ts';
import type { Item } from './notifications.ts';

const DECISIONS = { allow: 'accept', always: 'acceptForSession', deny: 'decline' };
const always = 'Allow for this session';
const text = z.string().nullish();

const approval = z.object({
  itemId: z.string(),
  reason: text,
  command: text,
  cwd: text,
  grantRoot: text,
  networkApprovalContext: z.object({ host: z.string() }).nullish(),
  permissions: z.record(z.string(), z.unknown()).nullish(),
});
const userInput = z.object({
  questions: z.array(
    z.object({
      id: z.string(),
      question: z.string(),
      options: z.array(z.object({ label: z.string(), description: z.string() })).nullish(),
    }),
  ),
});
const elicitation = z.object({
  serverName: z.string(),
  message: z.string().default(''),
  url: z.string().optional(),
  requestedSchema: z.unknown().optional(),
  _meta: z.object({ tool_params: z.unknown().optional() }).nullish(),
});

const titled = (title: string, ...asides: (string | null | undefined | false)[]) =>
  asides.some(Boolean) ? `${title} (${asides.filter(Boolean).join('; ')})` : title;

/** Answers a request from Codex by asking the user. */
export function answerer({ ask, folder }: SessionOptions, { editsOf }: Translator) {
  async function decide(card: Parameters<typeof approve>[1]) {
    const effect = await approve(ask, card);
    return { decision: effect ? DECISIONS[effect] : 'cancel' };
  }

  return async (method: string, params: unknown): Promise<unknown> => {
    switch (method) {
      case 'item/commandExecution/requestApproval': {
        const { itemId, command, cwd, reason, networkApprovalContext: network } = approval.parse(params);
        const what = network ? `Connect to ${network.host}` : 'Run a command';
        const title = titled(what, cwd && cwd !== folder && `in ${cwd}`, reason);
        return decide({ title, detail: command ?? asJson(params), always, ...(!network && { callId: itemId }) });
      }
      case 'item/fileChange/requestApproval': {
        const { itemId, reason, grantRoot } = approval.parse(params);
        const edits = editsOf(itemId);
        const title = titled('Edit files', grantRoot && `and write anywhere in ${grantRoot}`, reason);
        const detail = edits?.map(({ path }) => path).join('\n') ?? asJson(params);
        return decide({ title, detail, edits, always, callId: itemId });
      }
      case 'item/permissions/requestApproval': {
        const { permissions, reason } = approval.parse(params);
        const wanted = Object.fromEntries(Object.entries(permissions ?? {}).filter(([, value]) => value));
        const effect = await approve(ask, {
          title: titled('Widen the sandbox', reason),
          detail: asJson(wanted),
          always,
        });
        return {
          permissions: effect && effect !== 'deny' ? wanted : {},
          scope: effect === 'always' ? 'session' : 'turn',
        };
      }
      case 'item/tool/requestUserInput': {
        const { questions } = userInput.parse(params);
        const asked = questions.map(({ id, question: text, options }) => ({
          id,
          text,
          multiple: false,
          options: options ?? [],
        }));
        const given = Object.entries((await question(ask, asked)) ?? {});
        return { answers: Object.fromEntries(given.map(([id, answers]) => [id, { answers }])) };
      }
      case 'mcpServer/elicitation/request': {
        // This is also how Codex asks before it calls an MCP tool.
        const { _meta, message, ...request } = elicitation.parse(params);
        return elicit(ask, { ...request, message: `${message}\n\n${asJson(_meta?.tool_params)}`.trim() });
      }
      default:
        return decide({ title: `Codex asks: ${method}`, detail: asJson(params) });
    }
  };
}

/** Newer models ask in a message, and work on meanwhile. Gives the user's answers as a reply to that message. */
export async function askAside(
  { ask }: SessionOptions,
  questions: NonNullable<Item['questions']>,
): Promise<string | null> {
  const answers = await question(
    ask,
    questions.map(({ title, options }) => ({
      id: title,
      text: title,
      multiple: false,
      options: (options ?? []).map((label) => ({ label, description: '' })),
    })),
  );
  if (!answers) return null;
  return Object.entries(answers)
    .map(([title, given]) => `${title}\n${given.join(', ')}`)
    .join('\n\n');
}
