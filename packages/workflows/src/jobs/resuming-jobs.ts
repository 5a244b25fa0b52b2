// A job's resuming jobs are those that start from its checkpoints, directly or through a chain of `resumeFrom`. The job
// is kept beyond its retention for as long as one of them may still run.
import type { JobRef, Ledger, NewJob, StoredJob } from '@spotbatch/ledger';
import { hasEnded } from '@spotbatch/protocol/states';
import { BEING_DELETED, refuseUnlessSubmitted } from './resume-sources.ts';
import { INTENT_EXPIRES_MS } from './timing.ts';

/** Links a new job to the jobs that it resumes. Call it before the new job is created. */
export async function linkToResumedJobs(ledger: Ledger, resuming: NewJob, resumed: JobRef[]): Promise<void> {
  for (const old of resumed) {
    const reply = await ledger.jobs.links.addResumingJob(old, resuming.id);
    if (reply === 'purging' && old.id === resuming.plan.resumeFrom)
      await refuseUnlessSubmitted(ledger, resuming, BEING_DELETED);
  }
}

const resumes = (resuming: StoredJob, { id }: JobRef): boolean =>
  resuming.plan.resumeFrom === id || Boolean(resuming.identity?.sources.some((source) => source.job === id));

function mayStillRun(job: StoredJob, resuming: StoredJob | undefined, addedAt: number): boolean {
  // The link is made first, so the resuming job's creation may still be on its way.
  if (!resuming || !resumes(resuming, job)) return job.now - addedAt < INTENT_EXPIRES_MS;
  const { state, now, endedAt, plan } = resuming;
  // A job that failed or was cancelled can be retried until its retention ends.
  return !hasEnded(state) || (state !== 'finished' && now < endedAt + plan.retentionMs);
}

/** Whether another job may still resume from this one. Links to resuming jobs that are done are removed on the way. */
export async function isNeededForResuming({ jobs }: Ledger, job: StoredJob): Promise<boolean> {
  for (;;) {
    const link = await jobs.links.oldestResumingJob(job);
    if (!link) return false;
    if (mayStillRun(job, await jobs.readDurably(link), link.addedAt)) return true;
    await jobs.links.removeResumingJob(job, link);
  }
}
