import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Launch, Profile, Variables } from './profile.ts';

const FILE = 'preamble.instructions.md';
/** Without front matter of ours, a payload that begins with `---` would be read as Copilot's. */
const ALWAYS = '---\napplyTo: "**"\n---\n';

/** Started with one of these, Copilot cannot be made to ask. */
const ALLOWS_ALL = /^--(yolo|allow-all(-tools|-paths|-urls)?)$/;

/** The variable is a list with commas, and has no way to quote one. */
const fileChannel = (scratch: string) =>
  scratch.includes(',') ? undefined : 'system prompt, by an instructions file in COPILOT_CUSTOM_INSTRUCTIONS_DIRS';

/** Copilot reads the file once per process, so each session is a process. */
async function payloadVariable({ env, scratch, text }: Launch): Promise<Variables> {
  if (!fileChannel(scratch)) throw new Error(`Copilot CLI cannot read instructions from ${scratch}: it has a comma.`);
  const folder = path.join(scratch, 'copilot');
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, FILE), ALWAYS + text, { mode: 0o600 });
  return { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: [env.COPILOT_CUSTOM_INSTRUCTIONS_DIRS, folder].filter(Boolean).join(',') };
}

export const copilot: Profile = {
  login: 'run `copilot login` in a terminal',

  environment: async (launch) => ({
    // Set to "true" by the user, this would also trust the folder.
    ...(!launch.trusted && { COPILOT_ALLOW_ALL: 'false' }),
    ...(launch.text && (await payloadVariable(launch))),
  }),

  fileChannel,
  listsFiles: { command: 'env', ours: FILE },
  keepsMentions: true,
  server: async ({ provider, mode, model, memory }) => ({
    args: [
      ...provider.args.filter((arg) => mode === 'full' || !ALLOWS_ALL.test(arg)),
      '--acp',
      ...(model ? [`--model=${model}`] : []),
      ...(memory ? [`--allow-tool=${memory.server}(${memory.tool})`] : []),
    ],
    env: mode === 'full' ? undefined : { COPILOT_ALLOW_ALL: 'false' },
  }),
  choosesModel: true,
  compacts: true,

  // A failed request, or instructions too large for the model, end the turn as if all were well.
  noticeIn(chunk) {
    const [, label, text = ''] = /^(Error|Warning|Info): (\S.*)$/s.exec(chunk) ?? [];
    if (!label) return undefined;
    // It names each file that it creates, which the tool call shows already.
    return { kind: label === 'Error' ? 'error' : 'note', text: label === 'Info' && path.isAbsolute(text) ? '' : text };
  },
};
