import { backfillReadyAt } from './backfill-runs.ts';
import type { Draft } from './draft.ts';
import { canStart } from './overlap.ts';
import { END_OF_TIME, nextTrigger } from './timeline.ts';

/** A coordinator wakes a schedule when one of its runs ends. In case no coordinator is up, a waiting schedule is also polled. */
const LOOK_EVERY_MS = 2000;

/** Sets when a scheduler must look at the schedule next. */
export function planNextVisit(draft: Draft): void {
  const { state, now } = draft;
  const next = nextTrigger(state);
  const whenPaced = (time: number) => Math.max(time, state.pacedUntil);
  state.wakeAt = next ? whenPaced(next.trigger.end + state.delayMs) : END_OF_TIME;
  if (canStart(state, state.queue[0])) draft.wake(whenPaced(now));
  if (state.queue.length > 0 || state.backfill?.state === 'running') draft.wake(now + LOOK_EVERY_MS);
  draft.wake(whenPaced(Math.max(now, backfillReadyAt(state) ?? END_OF_TIME)));
}
