import type { JobState } from '@spotbatch/protocol';
import type { StopNotice } from '../runners/assignment.ts';

/** Once a job has its verdict, work that is not about to finish is of little use. */
const VERDICT_SIGNAL_MS = 5000;
/** How long an attempt gets to obey a signal that fires with no warning. */
const SIGNAL_GRACE_MS = 2000;

/**
 * An order to stop. Boundaries unwind from now on; then the signal fires; then the attempt is given up on. Until `saveBy`
 * it may stay beyond that, for as long as it is waiting for a save.
 */
export interface StopOrder extends StopNotice {
  signalAt: number;
  abandonAt: number;
}

export const earliestOf = (first: StopOrder, second: StopOrder): StopOrder => ({
  why: first.why,
  isShutdown: first.isShutdown || second.isShutdown,
  signalAt: Math.min(first.signalAt, second.signalAt),
  abandonAt: Math.min(first.abandonAt, second.abandonAt),
  saveBy: Math.min(first.saveBy, second.saveBy),
});

/** The signal fires near the deadline, leaving the task a little time to clean up. */
export function stopBy(why: string, from: number, deadline: number): StopOrder {
  const signalAt = deadline - Math.min(SIGNAL_GRACE_MS, (deadline - from) / 5);
  return { why, signalAt, abandonAt: deadline, saveBy: deadline - 100 };
}

/** The signal fires at once. */
export const stopNow = (why: string, at: number, saveBy = at): StopOrder => ({
  why,
  signalAt: at,
  abandonAt: at + SIGNAL_GRACE_MS,
  saveBy,
});

/** The order for a job's attempts when the job is in this state, if it calls for one. */
export function orderForState(state: JobState, at: number, stopTimeoutMs: number): StopOrder | undefined {
  if (state === 'paused') return stopBy('The job was paused', at, at + stopTimeoutMs);
  if (state !== 'stopping') return undefined;
  const order = stopBy('The job has failed or was cancelled', at, at + stopTimeoutMs);
  return { ...order, signalAt: Math.min(order.signalAt, at + VERDICT_SIGNAL_MS) };
}
