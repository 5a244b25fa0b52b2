// Where a schedule's triggers fall, across its edits and pauses.
import { preview, type Timing, timetableOf } from '@spotbatch/calendar';
import type { Era, ScheduleState, Trigger } from '@spotbatch/ledger';

export const END_OF_TIME = Number.MAX_SAFE_INTEGER;

export const isPaused = (state: ScheduleState): boolean => (state.eras.at(-1) as Era).paused;

/** Where the latest complete period ends. None ends after `endAt`. */
export const latestTrigger = (timing: Timing, now: number): number =>
  timetableOf(timing).previous(Math.min(now, timing.endAt ?? now) + 1);

/** The first of an era's triggers that has no record, and the time after which the era has none. */
export function firstUnrecorded(state: ScheduleState, at: number): { time: number | undefined; until: number } {
  const { timing, since } = state.eras[at] as Era;
  const until = Math.min(state.eras[at + 1]?.since ?? END_OF_TIME, timing.endAt ?? END_OF_TIME);
  const [time = Number.POSITIVE_INFINITY] = preview(timing, Math.max(since, state.last?.end ?? 0), 1);
  return { time: time <= until ? time : undefined, until };
}

/** The first trigger that has no record. Its period begins at the cursor, so no edit makes periods overlap or part. */
export function nextTrigger(state: ScheduleState): { trigger: Trigger; paused: boolean; until: number } | undefined {
  for (const [at, { paused, ...grid }] of state.eras.entries()) {
    const { time, until } = firstUnrecorded(state, at);
    if (time === undefined) continue;
    const { timing } = grid;
    // An edit before the first trigger must not drop the time since the schedule began.
    const start =
      state.last?.end ?? Math.min(timetableOf(timing).previous(time), Math.max(state.createdAt, timing.startAt ?? 0));
    return { trigger: { start, end: time, grid }, paused, until };
  }
  return undefined;
}
