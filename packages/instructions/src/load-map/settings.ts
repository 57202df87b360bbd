// The agents' own settings files. One that is missing or broken sets nothing.
import type { ParseError } from 'jsonc-parser';
import { type Disk, orNull } from '../disk.ts';
import { jsonc, toml, yaml } from '../parsers.cjs';
import { MOST_READ } from './ledger.ts';

function parseJsonc(text: string): unknown {
  // Most such files are plain JSON, which spares loading the parser.
  const plain = parse('json', text);
  if (plain !== undefined) return plain;
  const errors: ParseError[] = [];
  const value = jsonc().parse(text, errors, { allowTrailingComma: true });
  return errors.length ? undefined : value;
}

const PARSERS = {
  json: (text: string): unknown => JSON.parse(text),
  jsonc: parseJsonc,
  toml: (text: string): unknown => toml().parse(text, { integersAsBigInt: 'asNeeded' }),
  yaml: (text: string): unknown => yaml().parse(text, { logLevel: 'error' }),
};

export function parse(format: keyof typeof PARSERS, text: string): unknown {
  try {
    return PARSERS[format](text);
  } catch {
    return undefined;
  }
}

export function readSettings(format: keyof typeof PARSERS, path: string, disk: Disk): unknown {
  const text = orNull(disk.text(path, MOST_READ));
  return text ? parse(format, text) : undefined;
}

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const valueAt = (settings: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => (isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined), settings);

/** The value in the last layer that sets one. */
export const lastValueAt = (layers: unknown[], ...keys: string[]): unknown =>
  layers.map((layer) => valueAt(layer, ...keys)).findLast((value) => value !== undefined);

/** A setting that takes a string or a list of them. */
export const stringsIn = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');
