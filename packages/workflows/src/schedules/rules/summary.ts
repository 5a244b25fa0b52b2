import { collisionIn } from '@spotbatch/calendar';
import type { ScheduleState, ScheduleSummary } from '@spotbatch/ledger';
import { isPaused, nextTrigger } from './timeline.ts';

/** The figures that monitoring needs of a schedule, which stay the same until the schedule changes. */
export function summarise(state: ScheduleState, openGaps: number): ScheduleSummary {
  const { triggers, intervalMs, failuresInARow, lastGapAt, live, durations, cutShort, createdAt } = state;
  const next = nextTrigger(state);
  const [lastAt = 0, lastMs = null] = durations.at(-1) ?? [];
  const collidesInMs = collisionIn(durations, state.growth, intervalMs, lastAt);
  return {
    ...{ triggers, intervalMs, failuresInARow, lastGapAt, openGaps, lastMs, cutShort, createdAt },
    paused: isPaused(state),
    mayOverlap: state.rules.overlap === 'allow',
    queued: state.queue.length,
    live: live.length,
    dueAt: next ? next.trigger.end + state.delayMs : null,
    liveSince: live.length > 0 ? Math.min(...live.map((run) => run.createdAt)) : null,
    collidesAt: collidesInMs === null ? null : lastAt + collidesInMs,
  };
}

/** The figures that change with time alone. */
export function measure({ dueAt, lastMs, liveSince, collidesAt, intervalMs }: ScheduleSummary, now: number) {
  const liveMs = liveSince === null ? null : Math.max(0, now - liveSince);
  return {
    overdueMs: Math.max(0, now - (dueAt ?? now)),
    liveMs,
    ratio: (liveMs ?? lastMs) === null ? null : Math.max(liveMs ?? 0, lastMs ?? 0) / intervalMs,
    collidesInMs: collidesAt === null ? null : Math.max(0, collidesAt - now),
  };
}
