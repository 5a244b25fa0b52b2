// A retry of a run's job makes that run live again, so the overlap rule applies to it.
import { spanOf } from '@spotbatch/calendar';
import type { Origin, Run, StoredJob } from '@spotbatch/ledger';
import { hasEnded } from '@spotbatch/protocol/states';
import { type Draft, LAUNCH_MS } from './draft.ts';
import { requireRoom } from './overlap.ts';
import { endRun, removeRun, settleRun } from './run-outcomes.ts';

const runOf = ({ state }: Draft, job: StoredJob) => state.live.find(({ id }) => id === job.id);

const retryOf = ({ now }: Draft, { id, generation }: StoredJob, origin: Origin): Run => ({
  ...{ id, kind: 'retry', period: spanOf(origin.period) },
  ...{ generation, createdAt: now, owed: [] },
});

/** Takes a place among the live runs, by the same compare-and-set as a trigger does. Returns the reservation. */
export function reserveRetry(draft: Draft, job: StoredJob, origin: Origin, hasSharedName: boolean): number | undefined {
  // The schedule's exclusive name keeps such a job apart from other runs, so it needs no reservation.
  if (hasSharedName && draft.state.rules.overlap !== 'allow') return undefined;
  // The end of this generation may not have been reported yet.
  settleRun(draft, job);
  const known = runOf(draft, job);
  if (known && !known.launchBy) return undefined;
  // A reservation that is taken over gets a new time, so that whoever was about to withdraw it leaves it alone.
  const launchBy = Math.max(draft.now + LAUNCH_MS, (known?.launchBy ?? 0) + 1);
  if (known) {
    known.launchBy = launchBy;
    return launchBy;
  }
  const run = { ...retryOf(draft, job, origin), generation: job.generation + 1, launchBy };
  requireRoom(draft, run.period);
  draft.state.live.push(run);
  // A scheduler then watches for the reservation to run out.
  draft.wake();
  return launchBy;
}

/**
 * Makes the live runs agree with a job for which a retry was asked, whether or not that reopened it. Of reservations that
 * are not used yet, only `withdrawn` is given up: the job was read after `jobs.withdrawRetry` for that one.
 */
export function settleRetry(draft: Draft, job: StoredJob, withdrawn: number | undefined): void {
  const { origin } = job;
  const known = runOf(draft, job);
  if (known?.kind === 'retry' && known.launchBy) {
    if (known.generation > job.generation && known.launchBy !== withdrawn) return;
    if (known.generation <= job.generation && hasEnded(job.state)) settleRun(draft, job);
    else removeRun(draft, known);
  } else if (known) {
    if (known.generation >= job.generation || hasEnded(job.state)) return;
    // The end of the generation before may not have been reported yet.
    endRun(draft, known, job.reason === 'cancelled' ? 'cancelled' : 'failed', null);
  }
  if (!origin || job.generation === 1 || hasEnded(job.state)) return;
  const run = retryOf(draft, job, origin);
  draft.state.live.push(run);
  draft.records.push([run.period.end, { jobId: job.id, run: 'live', durationMs: null }]);
}
