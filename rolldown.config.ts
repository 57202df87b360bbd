import { defineConfig } from 'rolldown';

const source = 'apps/desktop/src';
// The Claude SDK's licence asks that it stay an unmodified dependency.
const external = ['electron', 'better-sqlite3', /^@anthropic-ai\/claude-agent-sdk/];
// jsonc-parser's `main` is a UMD build whose requires no bundler can follow.
const resolve = { mainFields: ['module', 'main'] };

export default defineConfig([
  {
    input: {
      main: `${source}/main/main.ts`,
      reader: `${source}/core/files/reader.worker.ts`,
      cli: `${source}/cli/cli.ts`,
    },
    platform: 'node',
    external,
    resolve,
    output: { dir: 'dist', cleanDir: true },
  },
  // A sandboxed preload must be one CommonJS file.
  { input: `${source}/preload/preload.ts`, external, output: { file: 'dist/preload.cjs', format: 'cjs' } },
]);
