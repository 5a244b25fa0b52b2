import type { Attempt } from '../attempt/attempt.ts';
import { type Stop, stopBy } from '../attempt/stop.ts';
import { NEVER } from '../clock.ts';
import type { LeaseNews } from '../messages.ts';

/** Once a job has its verdict, work that is not about to finish is of little use. */
const VERDICT_SIGNAL_MS = 5000;
const LAPSE = 'The worker could not renew its lease';
/** The shares of a lease that are left when its attempts are told to stop, and when their signal fires. */
const LAPSE_SHARES = { stop: 0.4, signal: 0.1 };

/** Stops those of a lease's attempts that what was heard from the ledger calls for. `attempts` is oldest first. */
export function obeyNews(news: LeaseNews, attempts: Set<Attempt>, at: number, stopTimeoutMs: number): void {
  const within = (why: string): Stop => stopBy(why, at, at + stopTimeoutMs);
  let order: Stop | undefined;
  let leaving = [...attempts];
  if (news === 'gone') {
    order = { why: 'The attempt was reaped after its lease ran out', signalAt: at, abandonAt: at + 2000, saveBy: at };
  } else if (news.state === 'paused') {
    order = within('The job was paused');
  } else if (news.state === 'stopping') {
    order = within('The job has failed or was cancelled');
    order.signalAt = Math.min(order.signalAt, at + VERDICT_SIGNAL_MS);
  } else if (news.keep !== undefined) {
    order = within("The job's width was lowered");
    leaving = leaving.filter((attempt) => !attempt.isStopping).slice(news.keep);
  }
  if (order) for (const attempt of leaving) attempt.stop(order);
}

export const isLapsing = (leaseMs: number, validUntil: number, at: number): boolean =>
  validUntil - at < LAPSE_SHARES.stop * leaseMs;

/** Stops attempts before their lease ends, and lets them go on if it is renewed in time after all. */
export function obeyLease(attempt: Attempt, leaseMs: number, validUntil: number, at: number): void {
  if (!isLapsing(leaseMs, validUntil, at)) attempt.reprieve(LAPSE);
  else
    attempt.stop({
      why: LAPSE,
      signalAt: validUntil - LAPSE_SHARES.signal * leaseMs,
      abandonAt: Math.max(validUntil, at + 1000),
      // However long Redis is away, the last save is committed once it is back.
      saveBy: NEVER,
    });
}
