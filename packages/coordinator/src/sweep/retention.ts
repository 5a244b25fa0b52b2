import { deleteJob } from '@spotbatch/checkpoint';
import type { Ledger, StoredJob } from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';
import { isNeededForResuming, purgeJob } from '@spotbatch/workflows';
import { addressOf, type Stores } from '../stores.ts';

/** How often an expired job is looked at while another job may still resume from it. */
const LOOK_AGAIN_MS = 60_000;

export async function eraseCheckpoints(stores: Stores, job: StoredJob): Promise<true> {
  const store = stores.of(job);
  while (store && !(await deleteJob(store, addressOf(job))).done);
  return true;
}

/** Deletes a job whose retention has ended: its objects first, as its keys are all that still leads to them. */
export async function deleteExpired(ledger: Ledger, stores: Stores, log: Logger, job: StoredJob): Promise<void> {
  if (await isNeededForResuming(ledger, job)) {
    return ledger.jobs.catalog.put(job, Math.min(LOOK_AGAIN_MS, job.plan.retentionMs));
  }
  const gone = await purgeJob(ledger, job, () => eraseCheckpoints(stores, job));
  if (gone) log.info({ team: job.team, job: job.id }, 'deleted a job at the end of its retention');
}
