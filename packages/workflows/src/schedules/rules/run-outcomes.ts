// What the start, the refusal and the end of a run do to its schedule: records, gaps, durations and the pause on failure.
import { spanOf } from '@spotbatch/calendar';
import type { Run, StoredJob } from '@spotbatch/ledger';
import { refusalOf } from '../../jobs/refusal.ts';
import type { Draft } from './draft.ts';
import { addDuration } from './durations.ts';
import { noteEarlierPeriod } from './earlier-periods.ts';
import { isPaused } from './timeline.ts';

const BACKFILL_RETRY_MS = 5000;

const backfillOf = ({ state }: Draft, run: Run) => (state.backfill?.id === run.backfill ? state.backfill : undefined);

export function removeRun(draft: Draft, run: Run): void {
  const { state } = draft;
  state.live = state.live.filter((other) => other !== run);
  if (state.queue.length > 0 || state.backfill?.state === 'running') draft.wake();
}

/** Records a run as started, now that its job is known to exist. */
export function confirmRun(draft: Draft, run: Run): void {
  if (run.launchBy === undefined) return;
  run.launchBy = undefined;
  if (run.trigger) draft.noteStarted(run.trigger, run.id);
  const backfill = backfillOf(draft, run);
  if (!backfill) return;
  backfill.started++;
  backfill.waiting = null;
}

/** Drops a run whose job was refused. A trigger is recorded as skipped, and a backfill comes back to the period. */
export function refuseRun(draft: Draft, run: Run, message: string): void {
  removeRun(draft, run);
  if (run.trigger) draft.skip(run.trigger, run.owed, 'refused', message);
  const backfill = backfillOf(draft, run);
  if (!backfill) return;
  backfill.cursor = Math.min(backfill.cursor, run.period.start);
  backfill.notBefore = draft.now + BACKFILL_RETRY_MS;
  backfill.waiting = message;
}

function countFailure(draft: Draft, run: Run): void {
  const { state } = draft;
  const failures = ++state.failuresInARow;
  if (failures < (state.rules.pauseAfterFailures ?? Number.POSITIVE_INFINITY) || isPaused(state)) return;
  draft.beginEra({ paused: true });
  state.pausedBecause = `It paused itself after ${failures} failed ${failures === 1 ? 'run' : 'runs in a row'}, the last of them "${run.id}".`;
}

export function endRun(
  draft: Draft,
  run: Run,
  ending: 'finished' | 'failed' | 'cancelled',
  durationMs: number | null,
  hitDeadline = false,
) {
  const { state } = draft;
  confirmRun(draft, run);
  removeRun(draft, run);
  const backfill = backfillOf(draft, run);
  if (backfill) backfill[ending === 'finished' ? ending : 'failed']++;
  const outcome = ending === 'cancelled' && run.replaced ? 'replaced' : ending;
  draft.records.push([run.period.end, { jobId: run.id, run: outcome, durationMs }]);
  const hasFinished = outcome === 'finished';
  if (run.kind === 'trigger' && durationMs !== null) {
    const cutShortBy = hitDeadline ? 'deadline' : outcome === 'replaced' ? 'replacement' : undefined;
    Object.assign(state, addDuration(state, { at: run.period.end, durationMs, hasFinished, cutShortBy }));
  }
  const earlier = hasFinished || run.kind === 'backfill' ? noteEarlierPeriod(state, run.period) : undefined;
  if (earlier?.untried.length) state.tried = earlier.tried;
  if (!hasFinished) {
    // Gaps must not overlap, and the first period's start is an estimate for a schedule that an earlier version stored.
    draft.closed.push(...(earlier?.untried ?? []));
    for (const span of [...run.owed, ...(earlier?.untried ?? [])])
      draft.open({ ...span, cause: outcome, jobId: run.id });
    if (outcome === 'failed' && run.kind === 'trigger') countFailure(draft, run);
    return;
  }
  draft.close(run.period);
  if (run.kind !== 'backfill') state.failuresInARow = 0;
}

/** Takes an ended job's outcome into its schedule. A repeat for the same job changes nothing. */
export function settleRun(draft: Draft, job: StoredJob): void {
  const { state, origin } = job;
  if (!origin || (state !== 'finished' && state !== 'failed' && state !== 'cancelled')) return;
  const run = draft.state.live.find(({ id, generation }) => id === job.id && generation <= job.generation);
  // A job that is refused after it has waited, and been recorded as started, is a failed run.
  const refusal = run?.launchBy && refusalOf(job.reason, job.detail, 'submit');
  const durationMs = job.endedAt - (job.generation === 1 ? job.createdAt : job.startedAt || job.endedAt);
  if (run && refusal) refuseRun(draft, run, refusal.message);
  else if (run) endRun(draft, run, state, durationMs, state === 'failed' && job.reason === 'deadline_passed');
  else if (state === 'finished' && job.generation > 1) {
    // A retry that the schedule was never told of.
    const period = spanOf(origin.period);
    draft.close(period);
    draft.records.push([period.end, { jobId: job.id, run: state, durationMs }]);
  }
}
