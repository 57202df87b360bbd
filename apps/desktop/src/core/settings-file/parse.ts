import path from 'node:path';
import {
  AGENTS,
  defaultProvider,
  entryOptions,
  Failure,
  fieldText,
  NAMED_AGENTS,
  type Provider,
  pathText,
  providerSchema,
  type Settings,
} from '@preamble/contract';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { checked } from '../checked.ts';

const projectPath = pathText.refine(
  (typed) => path.isAbsolute(typed) || /^~($|[\\/])/.test(typed),
  'must be absolute or start with ~',
);

const entry = z
  .strictObject({
    file: pathText.optional(),
    text: fieldText.optional(),
    detect: z.literal(true).optional(),
    ...entryOptions.partial().shape,
    offIn: z.array(projectPath).optional(),
  })
  .transform(({ file, text, detect, ...options }, context) => {
    if ([file, text, detect].filter((given) => given !== undefined).length !== 1) {
      context.addIssue('must have exactly one of "file", "text" and "detect"');
    }
    const source = file !== undefined ? { file } : text !== undefined ? { text } : { detect: true as const };
    return { ...source, ...options };
  });

const provider = providerSchema.extend({
  agent: z.enum(AGENTS).optional(),
  command: pathText.optional(),
  args: providerSchema.shape.args.unwrap().optional(),
});

const list = { entries: z.array(entry).default([]), memory: fieldText.optional() };

const settingsFile = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1, 'must be 1, the only version that this Preamble reads'),
  providers: z.array(provider).default([]),
  ...list,
  projects: z.array(z.strictObject({ path: projectPath, trusted: z.boolean().optional(), ...list })).default([]),
});

export type SettingsFile = z.output<typeof settingsFile>;

/** Takes JSON as people save it: with comments, or a comma after the last item. */
export function parseSettingsFile(text: string): SettingsFile {
  const errors: ParseError[] = [];
  const json = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new Failure('failed', `The settings file is not JSON: ${cause} on line ${line}.`);
  }
  return checked(settingsFile, json, (problems) => new Failure('failed', `In the settings file, ${problems}`));
}

/** A provider of the file laid over the one with its id, if there is one. */
export function mergeProvider(given: SettingsFile['providers'][number], old: Provider | undefined): Provider {
  const agent = given.agent ?? old?.agent;
  if (!agent) throw new Failure('failed', `In the settings file, the provider "${given.id}" needs an "agent".`);
  const command =
    given.command ?? (old?.agent === agent ? old.command : agent !== 'acp' && defaultProvider(agent).command);
  if (!command) throw new Failure('failed', `In the settings file, the provider "${given.id}" needs a "command".`);
  return { ...old, ...given, agent, command, args: given.args ?? old?.args ?? [], env: { ...old?.env, ...given.env } };
}

/** The file in place of the store, for `--settings`. */
export function asSettings(file: SettingsFile): Settings {
  const providers = new Map<string, Provider>(NAMED_AGENTS.map((agent) => [agent, defaultProvider(agent)]));
  for (const given of file.providers) providers.set(given.id, mergeProvider(given, providers.get(given.id)));
  return {
    providers: [...providers.values()],
    entries: file.entries,
    memory: file.memory ?? '',
    projects: file.projects.map((project) => ({
      ...project,
      trusted: project.trusted ?? false,
      memory: project.memory ?? '',
    })),
  };
}
