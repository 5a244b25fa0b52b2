// When a backfill starts its next run.
import type { ScheduleState, StoredGap } from '@spotbatch/ledger';
import { nextBackfillPeriod } from './backfill-plan.ts';
import type { Draft } from './draft.ts';
import { findRunOnPeriod, hasRoom } from './overlap.ts';
import { runId } from './run-names.ts';
import { END_OF_TIME } from './timeline.ts';
import { dueTrigger } from './triggers.ts';

/** How many of a backfill's runs are live at once under `allow`, unless `maxLive` says. */
const AT_ONCE = 10;
const LOOK_AGAIN_MS = 2000;

const liveRuns = ({ live, backfill }: ScheduleState) => live.filter((run) => run.backfill === backfill?.id);

/** When the backfill has something to do, unless it must wait for a run to end. */
export function backfillReadyAt(state: ScheduleState): number | undefined {
  const { backfill, rules, queue } = state;
  if (backfill?.state !== 'running') return undefined;
  const { length } = liveRuns(state);
  if (backfill.cursor >= backfill.range.end) return length === 0 ? 0 : undefined;
  return hasRoom(state) && queue.length === 0 && length < (rules.maxLive ?? AT_ONCE) ? backfill.notBefore : undefined;
}

/** Whether the backfill has something to do now. A trigger that is due goes first. */
export const isBackfillDue = (draft: Draft): boolean =>
  (backfillReadyAt(draft.state) ?? END_OF_TIME) <= draft.now && !dueTrigger(draft);

/**
 * Starts the next run of a backfill that is due, or ends the backfill. `nextGap` is as for `nextBackfillPeriod`, and
 * `suffix` tells the run's id from those of other backfills of the same period.
 */
export function advanceBackfill(draft: Draft, nextGap: StoredGap | undefined, suffix: string): void {
  const { state, ref } = draft;
  const { backfill } = state;
  if (!backfill) return;
  const period = nextBackfillPeriod(backfill, nextGap);
  const others = state.live.filter((run) => run.backfill !== backfill.id);
  const blocking = period && findRunOnPeriod(others, period);
  if (blocking) {
    backfill.notBefore = draft.now + LOOK_AGAIN_MS;
    backfill.waiting = `Run "${blocking.id}" is working on the next period.`;
    return;
  }
  backfill.cursor = period?.end ?? backfill.range.end;
  if (!period) {
    if (liveRuns(state).length === 0) Object.assign(backfill, { state: 'ended', waiting: null });
    return;
  }
  // After a refusal the cursor goes back, and may pass runs that had started meanwhile.
  if (liveRuns(state).some((run) => run.period.end === period.end)) return;
  const id = runId(ref.name, period.end, `-backfill-${suffix}`);
  draft.start({ id, kind: 'backfill', period, owed: [], backfill: backfill.id });
}
