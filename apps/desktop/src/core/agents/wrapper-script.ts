import fs from 'node:fs/promises';
import path from 'node:path';
import type { ProviderStatus } from '@preamble/contract';
import { unwrap } from '@preamble/instructions';

/** Anything longer is the agent itself. */
const LONGEST_WRAPPER = 64 * 1024;
const WORD = String.raw`(?:"([^"]*)"|'([^']*)'|([^\s;)"']+))`;
const NAMES_A_FILE = new RegExp(String.raw`--append-system-prompt(?:-file[=\s]+|[=\s]+"?\$\((?:cat\s|<)\s*)${WORD}`);

const wordAfter = (pattern: RegExp, script: string) => pattern.exec(script)?.slice(1).find(Boolean);

function expand(word: string, script: string): string {
  const assigned = (name: string) => wordAfter(new RegExp(String.raw`^\s*(?:export\s+)?${name}=${WORD}`, 'm'), script);
  return unwrap(word.replace(/\$\{?(\w+)\}?/g, (variable, name: string) => assigned(name) ?? variable));
}

/** Claude Code drops an append flag when it is also given a payload, and a flag inside a script cannot be merged. */
export async function wrapperAt(command: string): Promise<ProviderStatus['wrapper']> {
  if ((await fs.stat(command)).size > LONGEST_WRAPPER) return undefined;
  const script = (await fs.readFile(command, 'utf8')).replace(/^\s*(#|rem\b|::).*$/gim, '').replace(/\\\r?\n/g, ' ');
  if (!script.includes('--append-system-prompt')) return undefined;
  const word = wordAfter(NAMES_A_FILE, script);
  const file = word && expand(word, script);
  return file && !/[$%]/.test(file) ? { file: path.normalize(file) } : {};
}
