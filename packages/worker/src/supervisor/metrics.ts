import type { Checks } from '@spotbatch/runtime';
import { Metrics } from '@spotbatch/runtime/metrics';
import { COUNTED } from '../outcomes.ts';
import type { Crew } from './crew.ts';

const READINGS = {
  attempts_total: { help: 'Attempts that ended on this worker.', labels: ['task', 'outcome'] },
  worker_seats: { help: 'The most attempts that this worker runs at once.', labels: ['fleet'] },
  worker_seats_used: { help: 'The attempts that it runs now.', labels: ['fleet'] },
  mean_time_between_losses_seconds: { help: 'M, from which the checkpoint interval follows.', labels: ['fleet'] },
} as const;

/** All of it is read at the scrape, from memory that the task threads share, so it works while one is stuck. */
export function workerMetrics(crew: Crew, worker: { fleet: string; concurrency: number }, checks: Checks): Metrics {
  const metrics = new Metrics('worker', checks);
  metrics.gather(READINGS, (set) => {
    for (const [task, counts] of crew.outcomes) {
      for (const [at, outcome] of COUNTED.entries()) set.attempts_total({ task, outcome }, counts[at] as number);
    }
    set.worker_seats(worker, worker.concurrency);
    set.worker_seats_used(worker, crew.occupied);
    set.mean_time_between_losses_seconds(worker, crew.meanBetweenLossesMs / 1000);
  });
  return metrics;
}
