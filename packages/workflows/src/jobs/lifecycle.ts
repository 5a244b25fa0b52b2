// What follows a change of a job's state under other hash tags. Every step is safe to repeat, so any number of
// processes can take any of them, and the sweep finishes what a process that died had begun.
import { entryOf, type JobRef, type Ledger, type StoredJob } from '@spotbatch/ledger';
import { hasEnded } from '@spotbatch/protocol/states';
import { reportRunEnd } from '../schedules/run-reports.ts';
import { freeShare } from '../teams/caps.ts';
import { admit } from './admission.ts';
import { informDependents } from './dependencies.ts';
import { announceEnd } from './end-event.ts';
import { VISIT_EVERY_MS } from './timing.ts';

const SECOND_VISIT_MS = 30_000;
const LEAST_REST_MS = 200;
const MOST_WATCHERS = 200;

/** Deletes what a job has outside Redis, and returns whether all of it has gone. */
export type EraseStored = (job: StoredJob) => Promise<boolean>;

export const retentionLeft = (job: StoredJob): number => job.endedAt + job.plan.retentionMs - job.now;

/** A job that has just ended is visited once more, as a failover can undo an end that only the old master's side saw. */
function nextVisitAfterEnd(job: StoredJob): number {
  if (job.purging || job.tidyAt) return VISIT_EVERY_MS;
  const isRecent = job.now - job.endedAt < SECOND_VISIT_MS;
  return Math.max(LEAST_REST_MS, Math.min(retentionLeft(job), isRecent ? SECOND_VISIT_MS : Number.POSITIVE_INFINITY));
}

/** Frees an ended job's exclusive names and its share of the team's caps, and takes its slots out of the queue. */
async function release(ledger: Ledger, job: StoredJob): Promise<void> {
  const { jobs } = ledger;
  const [offers] = await Promise.all([jobs.readOffers(job), jobs.names.free(job, job.names), freeShare(ledger, job)]);
  await jobs.slots.withdraw(job, offers);
}

/** Admits the job if it is pending, and wraps it up if it has ended. Returns the job as it then is. */
export async function admitOrWrapUp(ledger: Ledger, ref: JobRef): Promise<StoredJob | undefined> {
  const read = () => ledger.jobs.readDurably(ref);
  let job = await read();
  if (job?.state === 'pending') job = await admit(ledger, job, read);
  if (job && hasEnded(job.state)) await wrapUp(ledger, job);
  return job;
}

/** Releases what an ended job held, and tells webhooks, its schedule and the jobs that wait for it. */
export async function wrapUp(ledger: Ledger, job: StoredJob): Promise<void> {
  const { jobs } = ledger;
  const [watchers] = await Promise.all([
    jobs.links.watchers(job, MOST_WATCHERS),
    release(ledger, job),
    announceEnd(ledger, job),
  ]);
  // The report comes after the release, as it may start the schedule's next run, which needs the same names.
  await reportRunEnd(ledger, job);
  // The catalog comes after all those steps, as it puts the sweep's next visit off until the retention ends.
  await Promise.all([jobs.catalog.put(job, nextVisitAfterEnd(job)), jobs.markAnnounced(job)]);
  await jobs.links.removeWatchers(job, watchers);
  // One at a time and oldest first, so that an exclusive name goes to the job that has waited longest.
  for (const watcher of watchers) await admitOrWrapUp(ledger, watcher);
}

/**
 * Deletes an ended job, and returns whether it is gone. Until `eraseStored` is done, the job stays hidden and the sweep
 * comes back to it.
 */
export async function purgeJob(
  ledger: Ledger,
  job: StoredJob,
  eraseStored: EraseStored,
  { despiteResumingJobs = false } = {},
): Promise<boolean> {
  const { jobs } = ledger;
  if (!(await jobs.markPurging(job, despiteResumingJobs))) return false;
  await informDependents(ledger, job);
  if (!(await eraseStored(job))) return false;
  await release(ledger, job);
  await jobs.slots.forgetEvents(job.task);
  await jobs.deleteKeys(job, despiteResumingJobs);
  await jobs.catalog.remove(entryOf(job));
  return true;
}
