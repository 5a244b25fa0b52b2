import { type CheckpointRef, type ReadUnits, sweep } from '@spotbatch/checkpoint';
import type { Ledger, StoredJob } from '@spotbatch/ledger';
import { addressOf, type Stores } from '../stores.ts';

const LEAST_REST_MS = 300_000;
/** However many objects a live job has, sweeping them takes at most this share of the time. */
const MOST_SHARE = 0.02;

/** Deletes what a job's dead attempts left in the store, and all but the last checkpoint of each succeeded unit. */
export async function tidyCheckpoints(ledger: Ledger, stores: Stores, job: StoredJob): Promise<void> {
  const store = stores.of(job);
  if (!store) return;
  const readUnits: ReadUnits = async (units) => {
    const holdings = await ledger.checkpoints.read<CheckpointRef>(job, units);
    // Where the live attempt's fence is not known, there is no telling which objects it may still commit.
    return new Map(
      [...holdings].flatMap(([unit, { fence, ...rest }]) => (fence === undefined ? [] : [[unit, { ...rest, fence }]])),
    );
  };
  const began = performance.now();
  let cursor: string | null = null;
  do ({ cursor } = await sweep(store, addressOf(job), readUnits, cursor));
  while (cursor);
  await ledger.checkpoints.tidied(job, Math.max(LEAST_REST_MS, (performance.now() - began) / MOST_SHARE));
}
