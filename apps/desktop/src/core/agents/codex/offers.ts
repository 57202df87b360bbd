import type { Message, Offers } from '@preamble/contract';
import * as z from 'zod';
import type { AppServer } from './app-server.ts';

const skill = z.object({
  name: z.string(),
  description: z.string(),
  path: z.string(),
  scope: z.string(),
  enabled: z.boolean(),
});
export type Skill = z.infer<typeof skill>;

const skillsReply = z.object({ data: z.array(z.object({ skills: z.array(skill) })) });
const modelsReply = z.object({ data: z.array(z.object({ model: z.string(), displayName: z.string() })) });

// Codex's slash commands belong to its terminal. These two have a counterpart in the app server.
const COMMANDS = [
  { name: 'compact', description: 'Summarise the conversation to free up context' },
  { name: 'review', description: 'Review the uncommitted changes, or what you name' },
];

export async function listSkills(server: AppServer, folder: string): Promise<Skill[]> {
  const { data } = await server.call('skills/list', { cwds: [folder] }, skillsReply);
  return data.flatMap(({ skills }) => skills);
}

export async function listModels(server: AppServer): Promise<Offers['models']> {
  const { data } = await server.call('model/list', {}, modelsReply);
  return data.map(({ model, displayName }) => ({ id: model, name: displayName }));
}

export const commandsWith = (skills: Skill[]): Offers['commands'] => [
  ...COMMANDS,
  ...skills.map(({ name, description }) => ({ name, description })),
];

export const textInput = (text: string) => ({ type: 'text', text, text_elements: [] });

/** The call that starts a message's turn. */
export function callFor({ text, images }: Message, skills: Skill[]): { method: string; params: object } {
  const [, command, rest] = /^\/(\S+)\s*(.*)$/s.exec(text.trim()) ?? [];
  if (command === 'compact') return { method: 'thread/compact/start', params: {} };
  if (command === 'review') {
    const target = rest ? { type: 'custom', instructions: rest } : { type: 'uncommittedChanges' };
    return { method: 'review/start', params: { target, delivery: 'inline' } };
  }
  const input = [
    ...(text ? [textInput(text)] : []),
    ...skills.filter(({ name }) => name === command).map(({ name, path }) => ({ type: 'skill', name, path })),
    ...images.map(({ mediaType, data }) => ({ type: 'image', url: `data:${mediaType};base64,${data}` })),
  ];
  return { method: 'turn/start', params: { input } };
}
