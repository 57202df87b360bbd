import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';

/** Agents start commands in process groups of their own. This variable, which those inherit, is how they are found. */
const MARK = 'PREAMBLE_PROCESS';

// Each script reads the agent's pid, and waits for its input to close: the system does that for a killed app too.
const POSIX = `
read -r agent; read -r _
marked() {
  if [ -e /proc/self/environ ]; then grep -lsF "${MARK}=$id" /proc/[0-9]*/environ | cut -d/ -f3
  else ps axeww -o pid= -o command= | awk -v id="$id" 'index($0, "${MARK}=" id) { print $1 }'; fi
}
[ -z "$agent" ] || kill -s KILL -- "-$agent"
for round in 1 2 3 4 5; do left=$(marked); [ -n "$left" ] || break; kill -s KILL $left; done
[ -z "$scratch" ] || rm -rf -- "$scratch"`;

// Windows keeps the pid of a dead parent, so the tree can be walked after the agent has gone, which taskkill cannot do.
// It also reuses pids, hence the times. Node does the waiting because PowerShell does not run detached.
const WINDOWS = `
const since = new Date(performance.timeOrigin - 1000).toISOString();
require('node:stream/consumers').text(process.stdin).then((agent) => {
  const stopTree = \`$all = Get-CimInstance Win32_Process
    function Stop-Tree($id, $since) {
      Stop-Process -Id $id -Force -ErrorAction SilentlyContinue
      $all | Where-Object { $_.ParentProcessId -eq $id -and $_.CreationDate -ge $since } |
        ForEach-Object { Stop-Tree $_.ProcessId $_.CreationDate }
    }
    Stop-Tree \${Number(agent)} ([datetime]'\${since}')\`;
  const powershell = process.env.SystemRoot + '/System32/WindowsPowerShell/v1.0/powershell.exe';
  if (agent) require('node:child_process').spawnSync(powershell, ['-NoProfile', '-Command', stopTree], { windowsHide: true });
  if (process.env.scratch) require('node:fs').rmSync(process.env.scratch, { recursive: true, force: true, maxRetries: 5 });
});`;

export interface Watchdog {
  /** To be added to the agent's environment. */
  env: Record<string, string>;
  watch(pid: number): void;
  /** Kills the agent and all that it started, then removes the scratch folder. */
  release(): Promise<void>;
}

/** A small process that cleans up after an agent when it is told to, or when the app dies. */
export function startWatchdog(scratch = ''): Watchdog {
  const id = randomUUID();
  const { command, args, env } =
    process.platform === 'win32'
      ? { command: process.execPath, args: ['-e', WINDOWS], env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } }
      : { command: '/bin/sh', args: ['-c', POSIX], env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } };
  const child = spawn(command, args, {
    env: { ...env, id, scratch },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  const done = new Promise<unknown>((resolve) => child.once('exit', resolve).once('error', resolve));
  child.stdin.on('error', () => {});

  return {
    env: { [MARK]: id },
    watch: (pid) => void child.stdin.write(`${pid}\n`),
    async release() {
      child.stdin.end();
      await done;
    },
  };
}
