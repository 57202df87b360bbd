// Races the library against Gemini CLI's memory loader on the current folder. A script of its own, to be run offline.
import { assemble } from '@preamble/instructions';
import { expectAll } from './inputs.ts';
import { race } from './job.ts';

const { gemini, names, entries } = JSON.parse(process.argv[2] ?? '');
const loader = await import(`${gemini}/utils/memoryDiscovery.js`);
(await import(`${gemini}/tools/memoryTool.js`)).setGeminiMdFilename(names);
const print = console.log;
console.debug = console.log = () => {};

const folder = process.cwd();
const settings = { providers: [], entries, memory: '', projects: [] };
const env = { ...process.env };
const ours = () => assemble({ settings, folder, providers: ['gemini'], env, trust: true }).text;

/** The steps of its MemoryContextManager, which cannot be made without a whole session. */
async function theirs(): Promise<string> {
  const found = await Promise.all([loader.getGlobalMemoryPaths(), loader.getEnvironmentMemoryPaths([folder])]);
  const { paths } = await loader.deduplicatePathsByFileIdentity(found.flat());
  return loader.concatenateInstructions(await loader.readGeminiMdFiles(paths));
}

expectAll(names, ours());
expectAll(names, await theirs());
print(JSON.stringify(await race(ours, theirs, { rounds: 201, warmUp: 50 })));
