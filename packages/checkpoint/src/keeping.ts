import { isLaterSave } from './layout.ts';
import type { CheckpointRef } from './ref.ts';

/** The newest checkpoint and the two before it. */
const KEPT = 3;
/** So many attempts must fail from one state, with no changed save, before a restore passes over that state. */
const FAILURES_PER_STATE = 2;

/** What the ledger records of one unit's checkpoints. */
export interface KeptCheckpoints {
  /** Newest first. */
  kept: CheckpointRef[];
  /** The key of the latest save that the ledger has ever held, even if it was dropped since. Null before the first. */
  latestKey: string | null;
}

/**
 * Whether an object was written after every save that the ledger has seen. A ledger that was restored from a backup
 * may have forgotten its commit, so only an object for which this is false is provably superseded.
 */
export const isNewerThanLedger = (key: string, { latestKey }: KeptCheckpoints) =>
  latestKey === null || isLaterSave(key, latestKey);

export function without(refs: CheckpointRef[], others: CheckpointRef[]): CheckpointRef[] {
  return refs.filter((ref) => !others.some(({ key }) => key === ref.key));
}

/** Whether the checkpoint at this place in the list holds the same state as the next newer one. */
const isCopy = (ref: CheckpointRef, at: number, list: CheckpointRef[]) => ref.fingerprint === list[at - 1]?.fingerprint;

/** The checkpoints that a unit keeps once `newest` is committed. */
export function keptAfter(newest: CheckpointRef, kept: CheckpointRef[]): CheckpointRef[] {
  const all = [newest, ...kept];
  if (all.length <= KEPT) return all;
  // An older copy of a state goes first: attempts that save a bad state again must not push out the state before it.
  const copy = all.findLastIndex(isCopy);
  return copy < 0 ? all.slice(0, KEPT) : without(all, all.slice(copy, copy + 1));
}

/**
 * How many of the newest checkpoints a restore passes over, after so many failures with no progress. Once attempts have
 * failed from every kept state, the checkpoints are not the cause, and going back would only lose work.
 */
export function countToPassOver(kept: CheckpointRef[], failures: number): number {
  const firstOfEachState = kept.flatMap((ref, at) => (isCopy(ref, at, kept) ? [] : [at]));
  return firstOfEachState[Math.floor(failures / FAILURES_PER_STATE)] ?? 0;
}
