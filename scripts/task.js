// The one way in for the npm scripts. Plain JavaScript, because it may be started by a Node too old for the rest.
import { existsSync, rmSync } from 'node:fs';
import { needAgents, needDisplay, needElectron, needNode, needPackages, needSystemLibraries } from './setup.js';
import { run, runTool, say } from './shell.js';

const [name, ...args] = process.argv.slice(2);

function bundle() {
  say('Building');
  rmSync('dist', { recursive: true, force: true });
  runTool('rolldown', ['-c'], [], { stdio: ['ignore', 'ignore', 'inherit'] });
  runTool('vite', ['build', '--logLevel', 'warn']);
}

function readyApp() {
  needElectron();
  needSystemLibraries();
  bundle();
}

const tasks = {
  bundle,
  build: readyApp,
  lint() {
    runTool('biome', ['check', '--error-on-warnings']);
    runTool('knip', []);
  },
  format: () => runTool('biome', ['check', '--write', ...args]),
  types: () => runTool('tsc', []),
  start() {
    readyApp();
    const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    const virtualDisplay = needDisplay();
    const gpu = virtualDisplay.length > 0 ? ['--disable-gpu'] : [];
    runTool('electron', ['.', ...sandbox, ...gpu, ...args], virtualDisplay);
  },
  test() {
    readyApp();
    needAgents();
    runTool('vitest', ['run']);
    runTool('playwright', ['test'], needDisplay());
  },
  latest() {
    process.env.AGENT_VERSIONS = 'latest';
    needAgents();
    runTool('vitest', ['run', 'e2e/lifecycle', ...args]);
  },
  package() {
    bundle();
    runTool('electron-builder', ['--publish', 'never', ...args]);
  },
  /** Runs a script of this repository with the app built and the agents installed. */
  script() {
    readyApp();
    needAgents();
    run([...needDisplay(), process.execPath, ...args]);
  },
};

needNode();
// `bundle` runs inside `npm install`, which has just put the packages there.
if (name !== 'bundle' || !existsSync('node_modules')) needPackages();
tasks[name]();
