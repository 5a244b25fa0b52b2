import type { Outcome } from '@spotbatch/protocol';

/** A lost attempt has no worker left to count it. */
export const COUNTED = ['succeeded', 'failed', 'interrupted'] as const;

/** How one task's attempts have ended. It is shared memory: a task thread adds, and the supervisor reads. */
export type OutcomeCounts = Float64Array;

export const newOutcomeCounts = (): OutcomeCounts =>
  new Float64Array(new SharedArrayBuffer(COUNTED.length * Float64Array.BYTES_PER_ELEMENT));

export function countOutcomes(counts: OutcomeCounts, ended: readonly { ending: { outcome: Outcome } }[]): void {
  for (const { ending } of ended) {
    (counts[ending.outcome === 'succeeded' ? 0 : ending.outcome === 'failed' ? 1 : 2] as number)++;
  }
}
