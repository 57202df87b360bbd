// A scratch home with a repository, `shop`, and the shortest way to assemble in it.
import { mkdirSync, symlinkSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { createScratch } from '../../../e2e/harness/scratch.ts';
import {
  type AssembleRequest,
  assemble,
  type Disk,
  defaultProvider,
  type Entry,
  type Payload,
  type Settings,
} from '../src/index.ts';

export const CLAUDEX = { ...defaultProvider('claude'), id: 'claudex' };
/** Loads nothing by itself. */
const PLAIN = { ...defaultProvider('claude'), id: 'plain', agent: 'acp' } as const;
export const DETECT = { detect: true } as const;

type Files = Record<string, string | Uint8Array>;
type Options = Partial<Omit<AssembleRequest, 'settings'>> & { settings?: Partial<Settings>; disk?: Disk };

export function createWorld(repository: Files = {}, home: Files = {}) {
  const scratch = createScratch();
  onTestFinished(scratch.remove);
  const shop = scratch.repo('shop', repository);
  scratch.folder('home', home);
  return {
    ...scratch,
    shop,
    link(path: string, target: string) {
      mkdirSync(dirname(resolve(scratch.root, path)), { recursive: true });
      symlinkSync(target, resolve(scratch.root, path));
    },
    /** A string is a file entry. By default: in `shop`, trusted, for an agent that loads nothing. */
    assemble: (entries: (Entry | string)[], { settings, disk, ...request }: Options = {}) =>
      assemble(
        {
          folder: shop,
          providers: [PLAIN.id],
          env: scratch.env,
          trust: true,
          ...request,
          settings: {
            providers: [PLAIN, CLAUDEX],
            entries: entries.map((entry) => (typeof entry === 'string' ? { file: entry } : entry)),
            memory: '',
            projects: [],
            ...settings,
          },
        },
        disk,
      ),
  };
}

export const fates = ({ parts }: Payload) => parts.map(({ source, status }) => `${basename(source)} ${status}`);

export const times = (text: string, piece: string) => text.split(piece).length - 1;

/** Numbered lines of 50 bytes each. */
export const lines = (name: string, bytes: number) =>
  Array.from({ length: bytes / 50 }, (_, index) => `${`${name}-${index}-`.padEnd(49, '.')}\n`).join('');
