import type { Ending } from '@spotbatch/ledger';
import { formatDuration } from '@spotbatch/protocol/duration';

/** An order to stop. Boundaries unwind from now on; then the signal fires; then the attempt is given up on. */
export interface Stop {
  why: string;
  signalAt: number;
  abandonAt: number;
  /** Until then it may stay beyond `abandonAt` for as long as it is waiting for a save. */
  saveBy: number;
}

export const earliestOf = (first: Stop, second: Stop): Stop => ({
  why: first.why,
  signalAt: Math.min(first.signalAt, second.signalAt),
  abandonAt: Math.min(first.abandonAt, second.abandonAt),
  saveBy: Math.min(first.saveBy, second.saveBy),
});

/** The signal fires near the deadline, leaving the task a little time to clean up. */
export function stopBy(why: string, from: number, deadline: number): Stop {
  return {
    why,
    signalAt: deadline - Math.min(2000, (deadline - from) / 5),
    abandonAt: deadline,
    saveBy: deadline - 100,
  };
}

/** What `boundary()` throws and `signal` gives as its reason. */
export class Interruption extends Error {
  override readonly name = 'Interruption';
}

export const interrupted = (why: string): Ending => ({
  outcome: 'interrupted',
  error: { name: 'Interruption', message: why },
});

export function timedOut(timeoutMs: number, note = ''): Ending & { outcome: 'failed' } {
  const message = `The attempt ran past its attemptTimeout of ${formatDuration(timeoutMs)}${note}`;
  return { outcome: 'failed', action: 'retry', error: { name: 'TimeoutError', code: 'attempt_timeout', message } };
}
