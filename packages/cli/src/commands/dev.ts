import type { Command } from 'commander';
import { checkpointsFlag, concurrencyFlag, dirFlag, drainTimeoutFlag, examples, portFlag, setting } from '../flags.ts';
import type { DevFlags } from '../local/flags.ts';

export function localCommand(parent: Command, name: string): Command {
  return parent
    .command(name)
    .addOption(concurrencyFlag())
    .addOption(drainTimeoutFlag())
    .addOption(checkpointsFlag())
    .addOption(dirFlag());
}

export function addDevCommand(program: Command): void {
  localCommand(program, 'dev')
    .description('keep a private Redis, a coordinator, a scheduler and a worker running')
    .argument('[tasks]', 'a task file for the worker; without it no worker starts')
    .addOption(portFlag('the port of the API (default: 7420, or any free one if that is taken)'))
    .addOption(setting('--token <token>', 'a token in place of the generated one'))
    .addHelpText('after', examples('dev tasks.ts', 'dev --port 8000'))
    .action(async (file: string | undefined, flags: DevFlags) => (await import('../local/dev.ts')).dev(file, flags));
}
