import type { Ledger } from '@spotbatch/ledger';
import type { WorkerStatus } from '@spotbatch/protocol';
import type { Metrics } from '@spotbatch/runtime/metrics';
import { hasFailingCheckpoints } from '../alerts/job-alerts.ts';

const OF_TASK = ['team', 'task'] as const;

const WORK = {
  jobs: { help: 'Live jobs.', labels: [...OF_TASK, 'state'] },
  units_outstanding: { help: 'Units of live jobs that have neither succeeded nor failed for good.', labels: OF_TASK },
  width_wanted: { help: 'Attempts that would run, given enough workers.', labels: OF_TASK },
  width_running: { help: 'Attempts that run.', labels: OF_TASK },
  oldest_waiting_seconds: {
    help: 'The longest that ready work has waited for a worker.',
    labels: OF_TASK,
    merge: 'max',
  },
  retry_budget_left_ratio: {
    help: 'The least share of its budget that a live job has left.',
    labels: OF_TASK,
    merge: 'min',
  },
  checkpoint_cost_seconds: { help: 'How long a save stalls the task, at worst.', labels: OF_TASK, merge: 'max' },
  checkpoint_interval_seconds: { help: 'The time between saves, at longest.', labels: OF_TASK, merge: 'max' },
  checkpoint_failing_jobs: { help: 'Running jobs whose latest save failed.', labels: OF_TASK },
  checkpoint_runtime_seconds: { help: 'How long the attempts of live jobs that save have run.', labels: OF_TASK },
  checkpoint_lost_seconds: { help: 'What those jobs lost to saving and to reclaims.', labels: [...OF_TASK, 'cause'] },
  task_workers: { help: 'Workers that take work for the task.', labels: ['task'] },
  workers_wanted: { help: 'Workers that the task could keep busy, for an autoscaler.', labels: ['task'] },
  fleet_workers: { help: 'Live workers.', labels: ['fleet', 'state'] },
} as const;

interface Demand {
  wanted: number;
  workers: number;
  seats: number;
}

/** Until a worker has said how many units it runs at once, one is asked for. */
const workersWanted = ({ wanted, workers, seats }: Demand): number =>
  workers === 0 ? Math.min(wanted, 1) : Math.ceil((wanted * workers) / seats);

function demandsOf(jobs: { task: string; wanted: number }[], workers: WorkerStatus[]): Map<string, Demand> {
  const demands = new Map<string, Demand>();
  const of = (task: string) => {
    const demand = demands.get(task) ?? { wanted: 0, workers: 0, seats: 0 };
    demands.set(task, demand);
    return demand;
  };
  for (const { tasks, concurrency } of workers.filter(({ state }) => state === 'working')) {
    for (const demand of tasks.map(of)) {
      demand.workers++;
      demand.seats += concurrency;
    }
  }
  for (const { task, wanted } of jobs) of(task).wanted += wanted;
  return demands;
}

/** Live jobs and workers, read from Redis at each scrape. */
export function gatherWork(metrics: Metrics, ledger: Ledger): void {
  metrics.gather(WORK, async (set) => {
    const [jobs, { items: workers }] = await Promise.all([ledger.queries.liveJobs(), ledger.workers.fleet.list()]);
    for (const job of jobs) {
      set.jobs(job, 1);
      set.units_outstanding(job, job.outstanding);
      set.width_wanted(job, job.wanted);
      set.width_running(job, job.running);
      set.oldest_waiting_seconds(job, job.waitingMs / 1000);
      set.retry_budget_left_ratio(job, job.budgetLeft);
      if (!job.checkpoints) continue;
      const { latest, runtimeMs, lost } = job.checkpoints;
      set.checkpoint_failing_jobs(job, Number(hasFailingCheckpoints(job)));
      set.checkpoint_runtime_seconds(job, runtimeMs / 1000);
      for (const [name, ms] of Object.entries(lost)) {
        set.checkpoint_lost_seconds({ ...job, cause: name.replace(/Ms$/, '') }, ms / 1000);
      }
      if (!latest || latest.stallMs === null) continue;
      set.checkpoint_cost_seconds(job, latest.stallMs / 1000);
      set.checkpoint_interval_seconds(job, latest.intervalMs / 1000);
    }
    for (const worker of workers) set.fleet_workers(worker, 1);
    for (const [task, demand] of demandsOf(jobs, workers)) {
      set.task_workers({ task }, demand.workers);
      set.workers_wanted({ task }, workersWanted(demand));
    }
  });
}
