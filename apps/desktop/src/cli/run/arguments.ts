// What `run` must understand of an agent's own arguments.
import { existsSync } from 'node:fs';
import type { Provider } from '@preamble/contract';
import { takeFlags } from '../../core/agents/additions.ts';

const FOLDER_FLAGS: Partial<Record<Provider['agent'], string[]>> = {
  codex: ['--cd', '-C'],
  copilot: ['-C'],
  opencode: ['--dir'],
};

const OPENCODE_TAKES_VALUE = /^(?:-[ms]|--(?:model|session|prompt|agent|port|hostname|log-level|replay-limit))$/;

/** The folder that the agent will work in. The payload and the trust are that folder's. */
export function startFolder({ agent, args }: Provider): string {
  const [named] = Object.values(takeFlags(args, FOLDER_FLAGS[agent] ?? []).values);
  if (named) return named;
  // `opencode [project]`: the first word that is no option and no option's value.
  const word = args.find((arg, at) => !arg.startsWith('-') && !OPENCODE_TAKES_VALUE.test(args[at - 1] ?? ''));
  const isProject = agent === 'opencode' && word && word !== 'run' && existsSync(`${word}/`);
  return isProject ? word : '.';
}

/** The provider's model, unless the arguments choose one. */
export function modelArguments({ agent, model, args }: Provider): string[] {
  const isChosen = args.some((arg) => /^(?:-m|--model)(?:=|$)/.test(arg));
  return model && !isChosen && agent !== 'acp' ? ['--model', model] : [];
}
