import { createRequire } from 'node:module';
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

// The library asks for these only when a file needs them. As files of their own, they are not even read until then.
const parsers = ['markdown-it', 'yaml'];

// A command's time is mostly start-up, and CommonJS starts faster: to `import` a built-in loads all that it defers.
const commandLine = [
  defineConfig({
    ...program('cli', 'cli/cli.ts'),
    external: [...external, ...parsers],
    output: {
      dir: 'dist',
      format: 'cjs',
      entryFileNames: 'cli.cjs',
      chunkFileNames: 'cli-[name].cjs',
      dynamicImportInCjs: false,
      paths: Object.fromEntries(parsers.map((name) => [name, `./${name}.cjs`])),
    },
  }),
  ...parsers.map((name) =>
    defineConfig({
      input: createRequire(import.meta.url).resolve(name),
      platform: 'node',
      output: { file: `dist/${name}.cjs`, format: 'cjs' },
    }),
  ),
];

export default [
  program('main', 'main/main.ts'),
  program('reader.worker', 'core/files/reader.worker.ts'),
  program('backup.worker', 'core/store/backup.worker.ts'),
  ...commandLine,
  // A sandboxed preload must be one CommonJS file.
  defineConfig({
    input: `${source}/preload/preload.ts`,
    external,
    output: { file: 'dist/preload.cjs', format: 'cjs' },
  }),
];
