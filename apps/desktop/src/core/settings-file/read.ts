import fs from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '@preamble/instructions';

const SETTINGS_FILE_LIMIT = 16 * 1024 * 1024;

/** A file that the user named, which may be a pipe. Reading stops at the limit. */
export async function readText(file: string, limit = SETTINGS_FILE_LIMIT): Promise<string> {
  const bytes = await buffer(fs.createReadStream(file, { end: limit })).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read ${file}: ${error.code === 'ENOENT' ? 'not found' : error.message}.`);
  });
  if (bytes.length > limit) throw new Error(`${file} is too large: the limit is ${limit} bytes.`);
  return decodeText(bytes);
}
