import type { JobPlan } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { type JobRef, jobKey } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { readJob, type StoredJob } from './stored-job.ts';
import { INTENT_EXPIRES_MS } from './upkeep.ts';

// A job's heirs are those that name it as `resumeFrom`. It outlives its retention for as long as one may still run.

const LOOK_AGAIN_MS = 60_000;

/** Call it before the heir is created. The other job need not be in Redis: only its checkpoints are read. */
export async function noteHeir({ connection }: Parts, { team, id, plan }: JobRef & { plan: JobPlan }): Promise<void> {
  if (!plan.resumeFrom || plan.resumeFrom === id) return;
  const key = jobKey({ team, id: plan.resumeFrom });
  const reply = await connection.durably(key, () => connection.run<'ok' | 'purging'>('heir-note', key, [id]));
  if (reply === 'ok' || (await readJob(connection, { team, id }))) return;
  const message = `names "${plan.resumeFrom}", whose retention has ended and whose checkpoints are being deleted. Submit the job without it`;
  throw new SpotbatchError('invalid_input', `Invalid job: resumeFrom ${message}.`, {
    problems: [{ field: 'resumeFrom', message }],
  });
}

function mayStillRun(job: StoredJob, heir: StoredJob | undefined, notedAt: number): boolean {
  // Until then, its creation may still be on its way.
  if (heir?.plan.resumeFrom !== job.id) return job.now - notedAt < INTENT_EXPIRES_MS;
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
