// What `map` and `check` share: the request, and how their tables write paths and colour.
import { relative } from 'node:path';
import { styleText } from 'node:util';
import { homeOf, isInside, locate, type MapRequest, NAMED_AGENTS, type NamedAgent } from '@preamble/instructions';

export type Style = Parameters<typeof styleText>[0];

export const mapRequest = (dir = '.', agents: readonly NamedAgent[] = NAMED_AGENTS): MapRequest => ({
  folder: dir,
  agents: [...new Set(agents)].map((agent) => ({ agent, env: process.env })),
});

/** A repository chooses its file names, so they may neither steer the terminal, nor break or reverse a line. */
export const cell = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\ufffd');

/** Writes a path from the project's root if it lies there, else from `~` if it can. */
export function pathWriter({ folder }: MapRequest): (path: string) => string {
  const home = homeOf(process.env);
  const { root } = locate(folder, { projects: [], home });
  return (path) => {
    if (isInside(root, path)) return cell(relative(root, path) || '.');
    return cell(isInside(home, path) ? `~/${relative(home, path)}` : path);
  };
}

/** Plain when the output is no terminal, or under NO_COLOR. */
export const styled = (style: Style, text: string): string => styleText(style, text, { stream: process.stdout });

/** `print` would strip the colours. Every cell has been made safe already. */
export const printLines = (lines: string[]): void => void process.stdout.write(`${lines.join('\n')}\n`);
