import type { JobStatus, Spotbatch } from '@spotbatch/sdk';
import type { Command } from 'commander';
import { type ClientFlags, clientCommand, connect, withClient } from '../client.ts';
import { examples, timeoutFlag, type WaitFlags, waitFlag, wholeNumber, widthValue } from '../flags.ts';
import { answer } from '../terminal/output.ts';
import { summarizeJob } from '../views/job.ts';

type ControlFlags = ClientFlags & WaitFlags & { retryBudget?: number };

function control(flags: ClientFlags, act: (client: Spotbatch) => Promise<JobStatus>): Promise<void> {
  return withClient(flags, async (client) => answer(flags, await act(client), summarizeJob));
}

/**
 * For the controls that start work. They need a coordinator that stays up, so they never open a local folder for just
 * one call.
 */
async function controlLiveCoordinator(
  flags: ControlFlags,
  act: (client: Spotbatch) => Promise<JobStatus>,
): Promise<void> {
  const client = connect(flags);
  const job = await act(client);
  if (!flags.wait) return answer(flags, job, summarizeJob);
  await (await import('../follow.ts')).followAndReport(client, job, flags);
}

export function addControlCommands(program: Command): void {
  clientCommand(program, 'cancel <id>')
    .description('stop a job; what has succeeded is kept')
    .option('-w, --wait', 'return only when its last attempt has gone')
    .addHelpText('after', examples('cancel resize-1 --wait'))
    .action((id: string, flags: ControlFlags) =>
      control(flags, async (client) => {
        const job = await client.cancel(id);
        return flags.wait ? client.wait(id) : job;
      }),
    );

  clientCommand(program, 'pause <id>')
    .description("let a job's attempts checkpoint and leave, and start no more")
    .addHelpText('after', examples('pause resize-1'))
    .action((id: string, flags: ControlFlags) => control(flags, (client) => client.pause(id)));

  clientCommand(program, 'resume <id>')
    .description('go on with a paused job')
    .addOption(waitFlag())
    .addOption(timeoutFlag())
    .addHelpText('after', examples('resume resize-1'))
    .action((id: string, flags: ControlFlags) => controlLiveCoordinator(flags, (client) => client.resume(id)));

  clientCommand(program, 'width <id>')
    .description("change how many of a job's units run at once")
    .argument('<width>', 'the new width', widthValue)
    .addHelpText('after', examples('width resize-1 50'))
    .action((id: string, width: number, flags: ControlFlags) => control(flags, (client) => client.setWidth(id, width)));

  clientCommand(program, 'retry <id>')
    .description('reopen a failed or cancelled job, for the units that have not succeeded')
    .option('--retry-budget <number>', 'how many attempts may fail this time', wholeNumber(1))
    .addOption(waitFlag())
    .addOption(timeoutFlag())
    .addHelpText('after', examples('retry resize-1 --retry-budget 50 --wait'))
    .action((id: string, flags: ControlFlags) =>
      controlLiveCoordinator(flags, (client) => client.retry(id, { retryBudget: flags.retryBudget })),
    );
}
