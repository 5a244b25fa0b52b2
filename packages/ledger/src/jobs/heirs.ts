import type { JobPlan } from '@spotbatch/protocol';
import { hasEnded } from '@spotbatch/protocol/states';
import { type JobRef, jobKey } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { BEING_DELETED, refuseUnlessSubmitted } from './resume-sources.ts';
import { readJob, type StoredJob } from './stored-job.ts';
import { INTENT_EXPIRES_MS } from './upkeep.ts';

// A job's heirs are those that resume it, directly or through a chain of `resumeFrom`. It outlives its retention for as
// long as one may still run.

const LOOK_AGAIN_MS = 60_000;

/** Call it before the heir is created. */
export async function noteHeir({ connection }: Parts, heir: JobRef & { plan: JobPlan }, olds: JobRef[]): Promise<void> {
  for (const old of olds) {
    const key = jobKey(old);
    const reply = await connection.durably(key, () => connection.run<'ok' | 'purging'>('heir-note', key, [heir.id]));
    if (reply === 'purging' && old.id === heir.plan.resumeFrom)
      await refuseUnlessSubmitted(connection, heir, BEING_DELETED);
  }
}

const resumes = (heir: StoredJob, { id }: JobRef): boolean =>
  heir.plan.resumeFrom === id || Boolean(heir.identity?.sources.some((source) => source.job === id));

function mayStillRun(job: StoredJob, heir: StoredJob | undefined, notedAt: number): boolean {
  // Until then, its creation may still be on its way.
  if (!heir || !resumes(heir, job)) return job.now - notedAt < INTENT_EXPIRES_MS;
  // One that failed or was cancelled can be retried.
  return !hasEnded(heir.state) || (heir.state !== 'finished' && heir.now < heir.endedAt + heir.plan.retentionMs);
}

/** Forgets the heirs that are done. If one is left, it puts the job's next visit off and returns true. */
export async function keepForHeirs({ connection, catalog }: Parts, job: StoredJob): Promise<boolean> {
  const key = jobKey(job);
  for (;;) {
    const [id, notedAt] = await connection.client.zrange(`${key}:heirs`, 0, 0, 'WITHSCORES');
    if (!id || !notedAt) return false;
    const ref = { team: job.team, id };
    const heir = await connection.durably(jobKey(ref), () => readJob(connection, ref));
    if (mayStillRun(job, heir, Number(notedAt))) break;
    await connection.run('heir-note', key, [id, notedAt]);
  }
  await catalog.file(job, Math.min(LOOK_AGAIN_MS, job.plan.retentionMs));
  return true;
}
