import type { Command } from 'commander';
import { examples, portFlag } from '../flags.ts';
import { requireRedis, serve, serviceCommand } from './services.ts';

interface SchedulerFlags {
  redisUrl?: string;
  host?: string;
  port?: number;
  metricsToken?: string;
}

async function runScheduler(flags: SchedulerFlags): Promise<void> {
  const redisUrl = requireRedis(flags.redisUrl);
  await serve('scheduler', async (log) => {
    const { startScheduler } = await import('@spotbatch/scheduler');
    return startScheduler({ ...flags, redisUrl, log });
  });
}

export function addSchedulerCommand(program: Command): void {
  serviceCommand(program, 'scheduler')
    .description("start schedules' runs when they are due; any number may run")
    .addOption(portFlag('a port for health checks and metrics').env('SPOTBATCH_SCHEDULER_PORT'))
    .addHelpText('after', examples('scheduler --redis-url redis://127.0.0.1:6379 --port 7421'))
    .action(runScheduler);
}
