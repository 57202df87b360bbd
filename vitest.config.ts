import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps,e2e}/**/*.test.{ts,tsx}'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // Node strips each worker thread's types with WebAssembly, and its V8 can crash while it replaces these wrappers.
    execArgv: ['--no-wasm-generic-wrapper'],
  },
});
