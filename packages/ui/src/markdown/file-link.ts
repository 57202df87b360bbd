import { pathInside } from '../payload/parts.ts';

function decoded(link: string): string {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}

/** The file and line that a link names, if it lies in `folder`. */
export function fileOf(link: string, folder: string): { path: string; line: number | undefined } | undefined {
  const [, written = '', line] = /^(.*?)(?:(?:#L|:)(\d{1,9})[-:\dLC]{0,40}|#.*)?$/.exec(link) ?? [];
  const path = decoded(written);
  // With no dot or slash, it is more likely a host and its port.
  if (!/[./\\]/.test(path) && (!path || link.includes(':'))) return undefined;
  const inside = pathInside(path, folder) ?? path;
  if (/^[/\\~]|:/.test(inside) || inside.split(/[/\\]/).includes('..')) return undefined;
  return { path: `${folder}/${inside}`, line: line ? Number(line) : undefined };
}
