import { defineConfig } from 'rolldown';

const source = 'apps/desktop/src';
// The Claude SDK's licence asks that it stay an unmodified dependency.
const external = ['electron', 'better-sqlite3', /^@anthropic-ai\/claude-agent-sdk/];

// Each program is bundled by itself, so that none loads code that only another needs.
const program = (name: string, file: string) =>
  defineConfig({
    input: { [name]: `${source}/${file}` },
    platform: 'node',
    external,
    // jsonc-parser's `main` is a UMD build whose requires no bundler can follow.
    resolve: { mainFields: ['module', 'main'] },
    output: { dir: 'dist', chunkFileNames: `${name}-[name].js` },
  });

export default [
  program('main', 'main/main.ts'),
  program('reader.worker', 'core/files/reader.worker.ts'),
  program('backup.worker', 'core/store/backup.worker.ts'),
  program('cli', 'cli/cli.ts'),
  // A sandboxed preload must be one CommonJS file.
  defineConfig({
    input: `${source}/preload/preload.ts`,
    external,
    output: { file: 'dist/preload.cjs', format: 'cjs' },
  }),
];
