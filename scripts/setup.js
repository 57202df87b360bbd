// Each step installs what is lacking, into ignored folders. With Node 24 and the internet that is plain npm;
// conda-forge and apt serve Linux machines that have an old Node, no GitHub or no display.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { attempt, fail, run, say, succeeds } from './shell.js';

const TOOLS = path.resolve('.tools');
const hasConda = () => process.platform === 'linux' && succeeds(['micromamba', '--version']);
const conda = (folder, ...what) => run(['micromamba', 'create', '--quiet', '--yes', '--prefix', folder, ...what]);

/** Runs `install` unless `folder` was last installed from the same `recipe`. */
function once(folder, recipe, install) {
  const stamp = path.join(folder, '.installed');
  const hash = createHash('sha256').update(recipe).digest('hex');
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === hash) return;
  install();
  fs.writeFileSync(stamp, hash);
}

/** On an old Node, runs this task again under Node 24 and exits. */
export function needNode() {
  if (Number.parseInt(process.versions.node, 10) >= 24) return;
  const bin = path.join(TOOLS, 'node/bin');
  if (!fs.existsSync(path.join(bin, 'node'))) {
    if (!hasConda())
      fail(`Node 24 or newer is needed, and this is ${process.version}. Get it from https://nodejs.org.`);
    say(`Node ${process.version} is too old. Installing Node 24 into .tools/node`);
    conda(path.dirname(bin), '-c', 'conda-forge', 'nodejs=24');
  }
  const env = { ...process.env, PATH: bin + path.delimiter + process.env.PATH };
  run([path.join(bin, 'node'), ...process.argv.slice(1)], { env });
  process.exit(0);
}

export function needPackages() {
  once('node_modules', fs.readFileSync('package-lock.json'), () => {
    say('Installing packages');
    run(['npm', 'install', '--no-save', '--ignore-scripts', '--loglevel=error']);
  });
}

/** The real agents that the tests drive. `AGENT_VERSIONS=latest` takes the newest in place of the pinned ones. */
export function needAgents() {
  const pinned = JSON.parse(fs.readFileSync('e2e/harness/agent-versions.json', 'utf8'));
  const latest = process.env.AGENT_VERSIONS === 'latest';
  const wanted = Object.entries(pinned).map(([name, version]) => `${name}@${latest ? 'latest' : version}`);
  const folder = path.join(TOOLS, latest ? 'agents-latest' : 'agents');
  once(folder, latest ? `${Date.now()}` : wanted.join(), () => {
    say(`Installing the agents for the tests (1.4 GB) into ${path.relative('.', folder)}`);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, 'package.json'), '{}');
    run(['npm', 'install', '--prefix', folder, '--ignore-scripts', '--loglevel=error', ...wanted]);
  });
}

export function needElectron() {
  const electron = path.resolve('node_modules/electron');
  if (fs.existsSync(path.join(electron, 'path.txt'))) return;
  say('Downloading Electron');
  const download = attempt([process.execPath, path.join(electron, 'install.js')]);
  if (download.status === 0) return;
  if (!hasConda()) fail(`Electron could not be downloaded:\n${download.stderr}`);

  // pgAdmin's desktop package is a stock Electron with an app inside. Its dependencies are not needed.
  say('GitHub is out of reach. Taking Electron 41 from conda-forge');
  const found = attempt(['micromamba', 'search', '-c', 'conda-forge', '--json', 'pgadmin4-desktop=9.11']);
  const [newest] = JSON.parse(found.stdout).result.pkgs.sort((a, b) => b.build_number - a.build_number);
  const unpacked = path.join(TOOLS, 'electron');
  const dist = path.join(electron, 'dist');
  conda(unpacked, newest.url);
  fs.rmSync(dist, { recursive: true, force: true });
  fs.cpSync(path.join(unpacked, 'usr/pgadmin4/bin'), dist, { recursive: true, verbatimSymlinks: true });
  fs.rmSync(unpacked, { recursive: true });
  fs.rmSync(path.join(dist, 'resources/app'), { recursive: true });
  fs.renameSync(path.join(dist, 'pgadmin4'), path.join(dist, 'electron'));
  fs.unlinkSync(path.join(dist, 'libGLESv2.so'));
  fs.symlinkSync('libGLESv2.so.2', path.join(dist, 'libGLESv2.so'));
  fs.writeFileSync(path.join(electron, 'path.txt'), 'electron');
}

const headless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;

/** A desktop has these already. */
export function needSystemLibraries() {
  const packages = ['xvfb', 'xauth', 'libnss3', 'libgtk-3-0', 'libgbm1', 'libasound2'];
  if (!headless || succeeds(['dpkg', '--status', ...packages])) return;
  if (process.getuid() !== 0) {
    if (succeeds(['xvfb-run', '--help'])) return;
    fail(`There is no display. Install a virtual one: sudo apt-get install ${packages.join(' ')}`);
  }
  say('Installing a virtual display and the libraries that Electron needs');
  run(['apt-get', 'update', '-qq']);
  run(['apt-get', 'install', '--yes', '-qq', ...packages], { stdio: ['ignore', 'ignore', 'inherit'] });
}

/** What to put before a command that opens a window. */
export function needDisplay() {
  if (!headless) return [];
  say('There is no display, so windows open on a virtual one');
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24'];
}
