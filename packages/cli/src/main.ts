import { createRequire } from 'node:module';
import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import { Command, CommanderError } from 'commander';
import { addCheckpointCommands } from './commands/checkpoints.ts';
import { addControlCommands } from './commands/control.ts';
import { addDevCommand } from './commands/dev.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addFleetCommands } from './commands/fleet.ts';
import { addInspectCommands } from './commands/inspect.ts';
import { addOpenApiCommand } from './commands/openapi.ts';
import { addPlanCommand } from './commands/plan.ts';
import { addResultsCommand } from './commands/results.ts';
import { addRunCommand } from './commands/run.ts';
import { addScheduleCommands } from './commands/schedule.ts';
import { addSchedulerCommand } from './commands/scheduler.ts';
import { addSchemaCommand } from './commands/schema.ts';
import { addServiceCommands } from './commands/services.ts';
import { addSubmitCommand } from './commands/submit.ts';
import { addTeamCommands } from './commands/teams.ts';
import { addWebhookCommands } from './commands/webhooks.ts';
import { EXIT, EXIT_HELP, exitCodeFor } from './exit-codes.ts';
import { examples } from './flags.ts';
import { prepareForHangUp } from './hang-up.ts';
import { flushOutput, ignoreClosedPipes, note } from './terminal/output.ts';
import { printableJson } from './terminal/printable.ts';

/**
 * The commands, in the order of the help. Every command's file loads at each start, so a command imports heavy modules
 * only inside its action.
 */
const GROUPS = {
  'On one machine:': [addRunCommand, addDevCommand],
  'Jobs:': [addSubmitCommand, addInspectCommands, addResultsCommand],
  'Control:': [addControlCommands, addFleetCommands],
  'Schedules:': [addScheduleCommands],
  'Checkpoints:': [addCheckpointCommands, addPlanCommand],
  'Teams and events:': [addTeamCommands, addWebhookCommands],
  'Services:': [addServiceCommands, addSchedulerCommand, addDoctorCommand],
  'Other:': [addSchemaCommand, addOpenApiCommand],
};

export function buildProgram(): Command {
  const program = new Command('spotbatch')
    .description('Runs batch jobs to completion on machines that can vanish.')
    .version(createRequire(import.meta.url)('../package.json').version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError() {} })
    .addHelpText(
      'after',
      examples('run job.yaml --tasks tasks.ts', 'submit job.yaml --items rows.csv --wait', 'submit --help') +
        `\n${EXIT_HELP}`,
    );
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
  return program.helpCommand(true);
}

function explain(error: unknown): SpotbatchError {
  if (error instanceof SpotbatchError) return error;
  if (error instanceof CommanderError) {
    return new SpotbatchError('invalid_input', `${error.message.replace(/^error: /, '')}\nSee --help.`);
  }
  // The system's refusals, such as a full disk or a port in use, name their cause and are no fault of the program.
  if (error instanceof Error && 'syscall' in error) return new SpotbatchError('bad_setting', error.message);
  return new SpotbatchError('internal', (error instanceof Error && error.stack) || messageOf(error));
}

function report(thrown: unknown, asJson: boolean): number {
  if (thrown instanceof CommanderError && /^commander\.(help|version)/.test(thrown.code)) {
    return thrown.exitCode === 0 ? EXIT.ok : EXIT.wrongCall;
  }
  // Only a request to stop aborts anything.
  if (thrown instanceof Error && thrown.name === 'AbortError') return EXIT.interrupted;
  const error = explain(thrown);
  note(asJson ? printableJson(error) : `spotbatch: ${error.message}`);
  return exitCodeFor(error.code);
}

export async function main(args: string[]): Promise<never> {
  const asJson = args.includes('--json');
  ignoreClosedPipes();
  prepareForHangUp();
  // Node's own code for a crash is 1, which here means that the job failed.
  process.on('uncaughtException', (error) => process.exit(report(error, asJson)));
  // Compose files and CI systems pass what is unset as empty.
  for (const [name, value] of Object.entries(process.env)) {
    if (name.startsWith('SPOTBATCH_') && value === '') delete process.env[name];
  }
  try {
    await buildProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(error, asJson);
  }
  await flushOutput();
  // A task may have left timers or sockets behind.
  process.exit();
}
