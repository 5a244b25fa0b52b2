import type { JobState, JobStatus } from '@spotbatch/protocol';
import { hasEnded } from '@spotbatch/protocol/states';
import { summariseCheckpoints } from '../checkpoints/summary.ts';
import type { Catalog } from '../jobs/catalog.ts';
import { readJob, type StoredJob } from '../jobs/stored-job.ts';
import { entryOf, type JobRef, jobKey, parseEntry } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';

/** Few enough that workers' calls get their turn in between. */
const STEP = 100;

/** A live job, as monitoring sees it. */
export interface LiveJob extends JobRef {
  /** Tells this generation from every other of any job. */
  key: string;
  task: string;
  state: JobState;
  running: number;
  /** How many attempts would run, given the workers. */
  wanted: number;
  outstanding: number;
  /** The share of its retry budget that is left. */
  budgetLeft: number;
  /** For how long a slot of it has waited for a worker. */
  waitingMs: number;
  checkpoints: JobStatus['checkpoints'];
}

async function describe(connection: Connection, job: StoredJob): Promise<LiveJob> {
  const { team, id, task, state, running, ready, plan } = job;
  const wanted = state === 'running' ? Math.min(job.width, running + ready) : running;
  const [[, offeredAt = job.now], checkpoints] = await Promise.all([
    wanted > running ? connection.client.zrange(`${jobKey(job)}:offers`, 0, 0, 'WITHSCORES') : [],
    summariseCheckpoints(connection, job),
  ]);
  return {
    ...{ team, id, task, state, running, wanted, checkpoints },
    key: `${entryOf(job)} ${job.generation}`,
    outstanding: plan.completions - job.succeeded - job.failedUnits,
    // A retried job keeps the counters of its last generation until it is admitted.
    budgetLeft: job.admitted ? Math.max(0, 1 - job.failedAttempts / job.retryBudget) : 1,
    waitingMs: Math.max(0, job.now - Number(offeredAt)),
  };
}

/** The live jobs, newest first. */
export async function readLiveJobs(connection: Connection, catalog: Catalog): Promise<LiveJob[]> {
  const live: LiveJob[] = [];
  let cursor = '';
  do {
    const { entries, next } = await catalog.search({ state: ['running'] }, cursor, STEP);
    const jobs = await Promise.all(entries.map((entry) => readJob(connection, parseEntry(entry))));
    const found = jobs.filter(
      (job, at): job is StoredJob => !!job && !hasEnded(job.state) && entryOf(job) === entries[at],
    );
    live.push(...(await Promise.all(found.map((job) => describe(connection, job)))));
    cursor = next;
  } while (cursor);
  return live;
}
