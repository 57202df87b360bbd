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
/** These are commands even where a folder has the same name. */
const OPENCODE_COMMAND =
  /^(?:acp|agent|attach|auth|completion|db|debug|export|github|import|mcp|models|plugin|pr|providers|run|serve|session|stats|uninstall|upgrade|web)$/;

/** The folder that the agent will work in. The payload and the trust are that folder's. */
export function startFolder({ agent, args }: Provider): string {
  const [named] = Object.values(takeFlags(args, FOLDER_FLAGS[agent] ?? []).values);
  if (named) return named;
  // `opencode [project]`: the first word that is no option and no option's value.
  const word = args.find((arg, at) => !arg.startsWith('-') && !OPENCODE_TAKES_VALUE.test(args[at - 1] ?? ''));
  const isProject = agent === 'opencode' && word && !OPENCODE_COMMAND.test(word) && existsSync(`${word}/`);
  return isProject ? word : '.';
}

/** To Aider, `-m` is a message. */
const SHORT_MODEL_FLAG: Provider['agent'][] = ['codex', 'gemini', 'opencode'];

/** The provider's model, unless the arguments choose one. */
export function modelArguments({ agent, model, args }: Provider): string[] {
  const flags = takeFlags(args, SHORT_MODEL_FLAG.includes(agent) ? ['--model', '-m'] : ['--model']).all;
  const overrides = agent === 'codex' ? takeFlags(args, ['-c', '--config']).all : [];
  const isChosen = flags.length > 0 || overrides.some(([, value]) => /^model\s*=/.test(value));
  return model && !isChosen && agent !== 'acp' ? ['--model', model] : [];
}
