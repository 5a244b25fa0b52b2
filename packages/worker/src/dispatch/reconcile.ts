import type { Ending, Fenced, Step } from '@spotbatch/ledger';
import type { LiveAttempt } from './live-attempt.ts';

const FORGOTTEN: Ending = {
  outcome: 'interrupted',
  error: {
    name: 'Interruption',
    code: 'write_undone',
    message: 'Redis lost the end of this attempt, as a failover can',
  },
};

/**
 * A failover can undo a lease's latest calls and leave the lease alive. The ledger then holds attempts that are over,
 * which nobody would settle or reap, and lacks some that are running, whose work can no longer count.
 */
export function reconcile(
  held: Fenced[],
  known: LiveAttempt[],
): { forgotten: Step['ended']; unrecorded: LiveAttempt[] } {
  const heldFences = new Set(held.map(({ fence }) => fence));
  const knownFences = new Set(known.map(({ fence }) => fence));
  return {
    forgotten: held.filter(({ fence }) => !knownFences.has(fence)).map((one) => ({ ...one, ending: FORGOTTEN })),
    unrecorded: known.filter(({ fence, ending }) => !ending && !heldFences.has(fence)),
  };
}
