import type { WorkerStatus } from '@spotbatch/sdk';
import type { Command } from 'commander';
import { type ClientFlags, clientCommand, connect, connectAsAdmin } from '../client.ts';
import { examples } from '../flags.ts';
import { answer } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';
import { timeBetween } from '../views/wording.ts';

async function describeWorkers(workers: WorkerStatus[]): Promise<string> {
  if (workers.length === 0) return 'No workers.';
  return table(workers, {
    ID: (worker) => worker.id,
    STATE: (worker) => worker.state,
    RUNNING: (worker) => `${worker.running}/${worker.concurrency}`,
    FLEET: (worker) => worker.fleet,
    HOST: (worker) => worker.host,
    PID: (worker) => worker.pid,
    UP: (worker) => timeBetween(worker.startedAt),
    TASKS: (worker) => worker.tasks.join(','),
  });
}

export function addFleetCommands(program: Command): void {
  clientCommand(program, 'workers')
    .description('list the live workers')
    .addHelpText('after', examples('workers --json'))
    .action(async (flags: ClientFlags) => answer(flags, await connect(flags).workers(), describeWorkers));

  clientCommand(program, 'drain <worker>')
    .description('tell a worker to hand its units back and exit')
    .addHelpText('after', examples('drain WORKER_ID'))
    .action(async (id: string, flags: ClientFlags) =>
      answer(flags, await connectAsAdmin(flags).drain(id), (worker) => `Worker ${worker.id} was told to drain.`),
    );
}
