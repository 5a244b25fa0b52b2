import { type CheckpointRef, type SweepLedger, sweep } from '@spotbatch/checkpoint';
import type { Ledger, StoredJob } from '@spotbatch/ledger';
import { addressOf, type Stores } from '../stores.ts';

const LEAST_REST_MS = 300_000;
/** However many objects a live job has, cleaning up after it takes at most this share of the time. */
const MOST_SHARE = 0.02;

function sweepLedger({ jobs: { checkpoints } }: Ledger, job: StoredJob): SweepLedger {
  return {
    async read(units) {
      const byUnit = await checkpoints.readDurably<CheckpointRef>(job, units);
      // Where the live attempt's fence is not known, there is no telling which objects it may still commit.
      return new Map(
        [...byUnit].flatMap(([unit, { fence, ...rest }]) => (fence === undefined ? [] : [[unit, { ...rest, fence }]])),
      );
    },
    adopt: (unit, kept) => checkpoints.adopt(job, unit, kept),
  };
}

/** Cleans up after a job or one of its units, and adopts the checkpoints that Redis has forgotten. */
export async function cleanStore(ledger: Ledger, stores: Stores, job: StoredJob, unit?: number): Promise<void> {
  const store = stores.of(job);
  if (!store) return;
  const scope = unit === undefined ? addressOf(job) : { ...addressOf(job), unit };
  let cursor: string | null = null;
  do ({ cursor } = await sweep(store, scope, sweepLedger(ledger, job), cursor));
  while (cursor);
}

/** Deletes what a job's dead attempts left in the store, and all but the last checkpoint of each succeeded unit. */
export async function cleanStoreAndReschedule(ledger: Ledger, stores: Stores, job: StoredJob): Promise<void> {
  if (!job.store) return;
  const began = performance.now();
  await cleanStore(ledger, stores, job);
  await ledger.jobs.checkpoints.markCleaned(job, Math.max(LEAST_REST_MS, (performance.now() - began) / MOST_SHARE));
}
