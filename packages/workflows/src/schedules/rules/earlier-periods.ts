// The time before a schedule's first period. No trigger accounts for it, so a period there becomes a gap only when a
// backfill asks for it and does not finish.
import { type Span, subtract, unite } from '@spotbatch/calendar';
import type { ScheduleState } from '@spotbatch/ledger';
import { END_OF_TIME, latestTrigger, nextTrigger } from './timeline.ts';

/** Backfills run neighbouring periods, which unite. Forgetting a span can only show a gap too many. */
const KEPT_SPANS = 100;

function firstPeriodStart(state: ScheduleState): number {
  if (state.firstPeriodStart !== undefined) return state.firstPeriodStart;
  const hasFirstEra = state.eras[0]?.since === state.createdAt;
  if (!state.last || hasFirstEra) return nextTrigger({ ...state, last: null })?.trigger.start ?? END_OF_TIME;
  // Version 0.1.0 did not store `firstPeriodStart`, and the timing may have changed since.
  return latestTrigger(state.rules.timing, state.createdAt);
}

/**
 * For a run of `period` that has ended. `untried` is the part before the first period that no run had finished or left
 * as a gap, and `tried` is the schedule's new record of such parts.
 */
export function noteEarlierPeriod(state: ScheduleState, period: Span): { untried: Span[]; tried: Span[] } {
  const { tried = [] } = state;
  const untried = subtract([period], { start: firstPeriodStart(state), end: END_OF_TIME }, ...tried);
  return { untried, tried: unite([...tried, ...untried]).slice(-KEPT_SPANS) };
}
