#!/usr/bin/env node
// SQLite's binding crashes an older Node without a word, so the check comes before anything is loaded.
if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `preamble: Node 24 or newer is needed, and this is ${process.version}. Get it from https://nodejs.org.`,
  );
  process.exit(1);
}
require('node:module').enableCompileCache();
require('../dist/cli.cjs');
