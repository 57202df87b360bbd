// Each command loads its code only when it is called, so that `assemble` pays for nothing else.
import { existsSync } from 'node:fs';
import { Failure, messageOf, NAMED_AGENTS } from '@preamble/contract';
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../../../package.json' with { type: 'json' };
import { note } from './output.ts';

/** A command gives its exit code, or nothing for 0. */
function lazily<Module, Arguments extends unknown[]>(
  load: () => Promise<Module>,
  choose: (module: Module) => (...args: Arguments) => unknown,
) {
  return async (...args: Arguments) => {
    const code = await choose(await load())(...args);
    process.exitCode = typeof code === 'number' ? code : 0;
  };
}

function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

const program = new Command('preamble')
  .description('Run coding agents on your own instructions.')
  .version(manifest.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

const agents = () => new Option('--agent <name...>', 'only these agents').choices(NAMED_AGENTS);

const withSettings = (command: Command) =>
  command
    .option('--settings <file>', 'read this settings file in place of the store')
    .option('--trust', 'trust the project for this call');

const withFields = (command: Command) =>
  command
    .option('--instructions <text>', "the thread's role, duties and limits")
    .option('--memory <text>', 'facts for it to keep in mind')
    .addOption(new Option('--instructions-file <file>', 'take the instructions from a file').conflicts('instructions'))
    .addOption(new Option('--memory-file <file>', 'take the memory from a file').conflicts('memory'));

const app = () => import('./app.ts');
const transfer = () => import('./transfer.ts');
const threads = () => import('./thread.ts');

program
  .command('open [dir]', { isDefault: true })
  .description("open the window, at a folder's project")
  .hook('preAction', (_, { args: [dir] }) => {
    // A bare word that is no folder is more likely a mistyped command.
    if (dir === process.argv[2] && dir && /^[\w-]+$/.test(dir) && !existsSync(dir)) {
      program.error(`error: '${dir}' is neither a command nor a folder. See preamble --help.`);
    }
  })
  .action(lazily(app, (m) => m.openCommand));

withSettings(program.command('assemble [dir]'))
  .description('print the payload that a provider would get in a folder')
  .requiredOption('--provider <id...>', 'several give the union')
  .option('--thread <id>', "add this thread's instructions and memory")
  .option('--json', 'with the status of every part')
  .action(
    lazily(
      () => import('./assemble.ts'),
      (m) => m.assembleCommand,
    ),
  );

program
  .command('map [dir]')
  .description('show which instruction files each agent loads by itself')
  .addOption(agents())
  .option('--json')
  .action(
    lazily(
      () => import('./map.ts'),
      (m) => m.mapCommand,
    ),
  );

program
  .command('check [dir]')
  .description('find instruction files that agents miss, cut or misread')
  .addOption(agents())
  .addOption(
    new Option('--fail-on <severity>', 'exit 1 from this severity up')
      .choices(['problem', 'warning'])
      .default('problem'),
  )
  .option('--json')
  .action(
    lazily(
      () => import('./check.ts'),
      (m) => m.checkCommand,
    ),
  );

withSettings(program.command('run <provider> [agent-arguments...]'))
  .description("start the agent's own terminal interface with the payload; its arguments follow --")
  .action(
    lazily(
      () => import('./run/run.ts'),
      (m) => m.runCommand,
    ),
  );

program
  .command('export [file]')
  .description('write the settings, without secrets')
  .action(lazily(transfer, (m) => m.exportCommand));
program
  .command('import <file>')
  .description('merge a settings file into the store')
  .action(lazily(transfer, (m) => m.importCommand));

const thread = program.command('thread').description('launch and steer threads');
withFields(thread.command('launch [dir]'))
  .description('make a thread and print its id')
  .requiredOption('--provider <id>')
  .option('--title <title>')
  .action(lazily(threads, (m) => m.launch));
thread
  .command('send <id> <message>')
  .description('send a message and print the reply')
  .option('--no-wait', 'return at once')
  // A message may begin with a dash, as a list does.
  .allowUnknownOption()
  .action(lazily(threads, (m) => m.send));
withFields(thread.command('set <id>'))
  .description('change instructions or memory, from the next message on')
  .option('--if-revision <n>', 'only if the thread is still at this revision', count)
  .action(lazily(threads, (m) => m.set));
thread
  .command('fork <id>')
  .description('copy a thread and print the new id')
  .option('--provider <id>', 'to another provider')
  .action(lazily(threads, (m) => m.fork));
thread
  .command('stop <id>')
  .description('end the running turn')
  .action(lazily(threads, (m) => m.stop));
thread
  .command('compact <id>')
  .description('have the agent compact its history')
  .action(lazily(threads, (m) => m.compact));
thread
  .command('reload <id>')
  .description('read the files again and restart the agent')
  .option('--force', 'even if that ends background commands')
  .action(lazily(threads, (m) => m.reload));
thread
  .command('archive <id>')
  .description('put a thread away')
  .action(lazily(threads, (m) => m.archive));
thread
  .command('show <id>')
  .description('print its fields and work log')
  .option('--json')
  .action(lazily(threads, (m) => m.show));
thread
  .command('list')
  .description('list threads, the latest first')
  .option('--all', 'archived ones too')
  .option('--json')
  .action(lazily(threads, (m) => m.list));

program
  .command('mcp')
  .description('serve the thread tools over MCP, on stdio')
  .action(
    lazily(
      () => import('./mcp.ts'),
      (m) => m.mcpCommand,
    ),
  );
program
  .command('quit')
  .description('end the app and its agents')
  .action(lazily(app, (m) => m.quitCommand));

// As in `preamble assemble | head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

// The packaged command runs on Electron's Node; what it starts must not inherit that.
delete process.env.ELECTRON_RUN_AS_NODE;
program.parseAsync(process.argv, { from: 'node' }).catch((error) => {
  note(messageOf(error));
  process.exitCode = error instanceof Failure && error.code === 'invalid' ? 2 : 1;
});
