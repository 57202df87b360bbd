// The floor for `preamble map`: list the same folders, read the same files, and do nothing with them.
import { readdirSync, readFileSync } from 'node:fs';

const folders = [process.cwd()];
const read = [];
for (const folder of folders) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (!entry.isDirectory()) {
      if (/\.mdc?$/.test(entry.name) && readFileSync(path, 'utf8')) read.push(path);
    } else if (entry.name !== 'node_modules' && entry.name !== '.git') folders.push(path);
  }
}
console.log(read.join('\n'));
