// A layout is a repository and a home folder. Each file is marked at both ends, so a request shows what arrived.
import fs from 'node:fs';
import path from 'node:path';
import type { Scratch } from '../harness/scratch.ts';

export type Encoding = 'bom' | 'crlf' | 'utf16' | 'latin1';
export type LayoutFile = { link: string } | { text: string; encoding?: Encoding };

export interface Layout {
  /** The checkout that the agent starts in. The main one is `work/repo`; any other is a worktree of it. */
  root: string;
  start: string;
  git: boolean;
  /** Paths here and above are relative to the scratch root, which is `$ROOT` in texts and variables. */
  files: Record<string, LayoutFile>;
  env: Record<string, string>;
}

export const MAIN = 'work/repo';

export const marked = (mark: number, body: string): string => `BEGIN${mark}Z\n\n${body}\n\nEND${mark}Z\n`;

const marksIn = (text: string, end: 'BEGIN' | 'END') =>
  [...text.matchAll(new RegExp(`${end}(\\d+)Z`, 'g'))].map(([, mark]) => Number(mark));

/** The marks of the files that a text holds whole, and of those that it holds only the start of. */
export function arrivals(text: string): { whole: number[]; cut: number[] } {
  const begun = [...new Set(marksIn(text, 'BEGIN'))].sort((a, b) => a - b);
  const ended = marksIn(text, 'END');
  return { whole: begun.filter((mark) => ended.includes(mark)), cut: begun.filter((mark) => !ended.includes(mark)) };
}

const ENCODERS: Record<Encoding, (text: string) => Buffer> = {
  bom: (text) => Buffer.from(`\ufeff${text}`),
  crlf: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  utf16: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  latin1: (text) => Buffer.from(`${text}café\n`, 'latin1'),
};

/** Gives the start folder, and the variables that the layout adds to the environment. */
export function writeLayout(layout: Layout, scratch: Scratch): { folder: string; env: Record<string, string> } {
  const rooted = (text: string) => text.replaceAll('$ROOT', scratch.root);
  if (layout.root !== MAIN) scratch.git(scratch.repo(MAIN), 'worktree', 'add', path.join(scratch.root, layout.root));
  else if (layout.git) scratch.git(scratch.folder(MAIN), 'init', '--template=');
  for (const [name, file] of Object.entries(layout.files)) {
    if ('link' in file) fs.symlinkSync(file.link, path.join(scratch.folder(path.dirname(name)), path.basename(name)));
    else scratch.write(name, file.encoding ? ENCODERS[file.encoding](rooted(file.text)) : rooted(file.text));
  }
  const env = Object.fromEntries(Object.entries(layout.env).map(([name, value]) => [name, rooted(value)]));
  return { folder: scratch.folder(layout.start), env };
}
