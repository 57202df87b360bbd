// A world for one test: its own home, folders and environment, with no way to this machine's agents or variables.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';

const SYSTEM_TOOLS = `awk basename cat chmod cp cut date dirname env find git grep head id kill ln ls mkdir mktemp mv
  printf ps readlink rm sed seq sh sleep sort stty tail tee touch tr uname wc which xargs yes`.split(/\s+/);

type Files = Record<string, string | Uint8Array>;

export interface Scratch {
  /** A real path. Relative paths given to the functions below start here. */
  root: string;
  /** `root/home` */
  home: string;
  /** The only folder on the PATH: links to Node and to system tools. */
  bin: string;
  /** A user's whole environment. Its SHELL reads `home/.profile` when it is a login shell, and no other profile. */
  env: Record<string, string>;
  /** Makes the folders on the way, and gives the absolute path. */
  write(file: string, content: string | Uint8Array): string;
  read(file: string): string;
  /** Writes a file that can be run, such as `bin/claudex`. */
  executable(file: string, script: string): string;
  folder(name: string, files?: Files): string;
  /** A git repository on `main`, with these files committed. */
  repo(name: string, files?: Files): string;
  git(folder: string, ...args: string[]): string;
  remove(): void;
}

export function createScratch(): Scratch {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'preamble-')));
  const at = (name: string) => path.resolve(root, name);

  function write(file: string, content: string | Uint8Array) {
    fs.mkdirSync(path.dirname(at(file)), { recursive: true });
    fs.writeFileSync(at(file), content);
    return at(file);
  }

  function executable(file: string, script: string) {
    // It may be one of the links in `bin`, and writing through that would overwrite the real tool.
    fs.rmSync(at(file), { force: true });
    fs.chmodSync(write(file, script), 0o755);
    return at(file);
  }

  function folder(name: string, files: Files = {}) {
    fs.mkdirSync(at(name), { recursive: true });
    for (const [file, content] of Object.entries(files)) write(path.join(name, file), content);
    return at(name);
  }

  const home = folder('home', { '.gitconfig': '[user]\nname = Test\nemail = test@example.org\n' });
  const bin = folder('bin');
  // Node's own folder is where `npm install -g` puts agents, so only Node itself is linked.
  fs.symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const tool of SYSTEM_TOOLS) {
    const found = which.sync(tool, { path: '/usr/bin:/bin', nothrow: true }) ?? which.sync(tool, { nothrow: true });
    if (found) fs.symlinkSync(found, path.join(bin, tool));
  }
  const shell = executable(
    'bin/bash',
    `#!/bin/sh
case "$1" in -l* | -[a-z]l*) [ ! -f "$HOME/.profile" ] || . "$HOME/.profile" ;; esac
exec ${which.sync('bash')} --noprofile --norc "$@"
`,
  );
  const env = { HOME: home, PATH: bin, SHELL: shell, TMPDIR: folder('tmp'), LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' };

  const git = (cwd: string, ...args: string[]) =>
    execFileSync('git', args, { cwd: at(cwd), env, encoding: 'utf8', stdio: 'pipe' });

  return {
    root,
    home,
    bin,
    env,
    write,
    read: (file) => fs.readFileSync(at(file), 'utf8'),
    executable,
    folder,
    repo(name, files) {
      const repo = folder(name, files);
      git(repo, 'init', '--quiet', '--initial-branch=main');
      git(repo, 'add', '--all');
      git(repo, 'commit', '--quiet', '--allow-empty', '--message=Start');
      return repo;
    },
    git,
    remove: () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}
