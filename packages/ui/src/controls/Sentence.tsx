import { withShortPaths } from './format.ts';

/** A message from the core: paths are shortened, and what stands in backticks is set as a command to copy. */
export function Sentence({ text }: { text: string }) {
  // Split on a group, the odd pieces are the commands.
  return withShortPaths(text)
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .map((piece, index) =>
      index % 2 === 0 ? (
        piece
      ) : (
        // biome-ignore lint/suspicious/noArrayIndexKey: a piece is known only by its place
        <code key={index} className="select-all rounded bg-fill px-1 py-0.5 text-xs">
          {piece}
        </code>
      ),
    );
}
