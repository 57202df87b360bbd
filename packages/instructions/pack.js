// The workspace runs the .ts sources, but Node strips no types below node_modules. So for the time of `npm pack`,
// this compiles them and points the manifest at the result.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

const packing = process.argv[2] === 'before';

fs.rmSync('dist', { recursive: true, force: true });
if (packing) {
  execSync('tsc -p tsconfig.pack.json', { stdio: 'inherit' });
  fs.copyFileSync('src/parsers.cjs', 'dist/parsers.cjs');
  fs.copyFileSync('../../LICENSE', 'dist/LICENSE');
}
const [from, to] = packing ? [/\.\/src\/(\w+)\.ts/g, './dist/$1.js'] : [/\.\/dist\/(\w+)\.js/g, './src/$1.ts'];
fs.writeFileSync('package.json', fs.readFileSync('package.json', 'utf8').replace(from, to));
