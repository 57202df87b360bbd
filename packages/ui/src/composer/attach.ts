import type { Image, Thread } from '@preamble/contract';
import { report } from '../controls/toasts.ts';
import { bridge } from '../state/shell.ts';
import { changeDraft } from './drafts.ts';

export const IMAGE_TYPES: Image['mediaType'][] = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const MOST_IMAGES = 10;
const LARGEST_IMAGE = 5_000_000;

async function attach(thread: Thread, file: File): Promise<void> {
  const mediaType = IMAGE_TYPES.find((type) => type === file.type);
  if (!mediaType) {
    const path = bridge().pathOf(file);
    if (!path) throw new Error(`${file.name} is not a PNG, JPEG, GIF or WebP image.`);
    return changeDraft(thread, ({ text }) => ({ text: `${text}${/\S$/.test(text) ? ' ' : ''}${path} ` }));
  }
  if (file.size > LARGEST_IMAGE) throw new Error(`${file.name} is over 5 MB. Attach a smaller image.`);
  const data = new Uint8Array(await file.arrayBuffer()).toBase64();
  changeDraft(thread, ({ images }) => {
    if (images.length >= MOST_IMAGES) throw new Error(`A message takes at most ${MOST_IMAGES} images.`);
    return { images: [...images, { mediaType, data }] };
  });
}

/** Images join the draft. Any other file is named by its path, for the agent to read. */
export async function attachFiles(thread: Thread, files: Iterable<File>): Promise<void> {
  for (const file of [...files]) await attach(thread, file).catch(report);
}
