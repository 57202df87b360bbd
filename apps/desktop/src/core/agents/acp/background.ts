import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';

const MARK = 'PREAMBLE_SESSION';

export interface Background {
  /** To be added to the agent's environment. */
  env: Record<string, string>;
  ran(command: string): void;
  /** Those of the commands that still have a process. */
  running(): Promise<string[]>;
}

/** ACP has no word for a command that outlives its call, so the system is asked. Windows has no `ps`. */
export function trackBackground(): Background {
  const id = randomUUID();
  const commands = new Set<string>();

  async function listProcesses(...flags: string[]): Promise<Map<string, string>> {
    const args = [...flags, '-o', 'pid=', '-o', 'command='];
    const { stdout } = await promisify(execFile)('ps', args, { maxBuffer: 2 ** 28 }).catch(() => ({ stdout: '' }));
    return new Map([...stdout.matchAll(/^ *(\d+) (.*)$/gm)].map(([, pid = '', line = '']) => [pid, line.trim()]));
  }

  return {
    env: { [MARK]: id },
    ran: (command) => void commands.add(command),
    async running() {
      if (!commands.size) return [];
      const [all, withEnvironment] = await Promise.all([listProcesses('axww'), listProcesses('axeww')]);
      const ours = [...all].filter(([pid]) => withEnvironment.get(pid)?.includes(`${MARK}=${id}`));
      // Either the shell that was given the command, or a program that the command names.
      return [...commands].filter((command) =>
        ours.some(([, line]) => line.includes(command) || command.includes(line)),
      );
    },
  };
}
