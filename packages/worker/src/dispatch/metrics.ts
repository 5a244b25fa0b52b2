import type { Checks } from '@spotbatch/runtime';
import { Metrics } from '@spotbatch/runtime/metrics';
import type { RunnerPool } from '../runners/pool.ts';
import type { Dispatcher } from './dispatcher.ts';

const READINGS = {
  attempts_total: { help: 'Attempts that ended on this worker.', labels: ['task', 'outcome'] },
  worker_seats: { help: 'The most attempts that this worker runs at once.', labels: ['fleet'] },
  worker_seats_used: { help: 'The attempts that it runs now.', labels: ['fleet'] },
  worker_runners: { help: 'The processes in which it runs functions.', labels: ['fleet'] },
  mean_time_between_losses_seconds: { help: 'M, from which the checkpoint interval follows.', labels: ['fleet'] },
} as const;

export function workerMetrics(
  dispatcher: Dispatcher,
  runners: RunnerPool,
  worker: { fleet: string; concurrency: number },
  checks: Checks,
): Metrics {
  const metrics = new Metrics('worker', checks);
  metrics.gather(READINGS, (set) => {
    for (const [task, counts] of dispatcher.outcomes) {
      for (const [outcome, count] of Object.entries(counts)) set.attempts_total({ task, outcome }, count);
    }
    set.worker_seats(worker, worker.concurrency);
    set.worker_seats_used(worker, dispatcher.seatsTaken);
    set.worker_runners(worker, runners.size);
    set.mean_time_between_losses_seconds(worker, runners.facts.losses.meanMs / 1000);
  });
  return metrics;
}
