import { collisionIn, isoOf, periodOf } from '@spotbatch/calendar';
import type { BackfillStatus, ScheduleStatus } from '@spotbatch/protocol';
import { formatDuration } from '@spotbatch/protocol/duration';
import { isoTimeOrNull } from '../queries/records.ts';
import { SLOW_RATIO } from './durations.ts';
import type { ScheduleRef } from './keys.ts';
import { type Backfill, isPaused, nextTrigger, type ScheduleState } from './state.ts';

const DAY_MS = 86_400_000;
/** From these values on, a schedule needs attention. */
const WARN_AT = { ratio: SLOW_RATIO, overdueMs: 60_000, collidesInMs: 30 * DAY_MS } as const;

/** What monitoring needs of a schedule. It is kept in the roster, so that all can be read at once. */
export interface Summary
  extends Pick<ScheduleState, 'triggers' | 'intervalMs' | 'failuresInARow' | 'lastGapAt' | 'cutShort'> {
  /** Tells it from earlier schedules of its name. Absent until a summary of version 0.1.0 is filed again. */
  createdAt?: number;
  paused: boolean;
  mayOverlap: boolean;
  openGaps: number;
  queued: number;
  live: number;
  /** When the first trigger that has no record is due. */
  dueAt: number | null;
  lastMs: number | null;
  liveSince: number | null;
  collidesAt: number | null;
}

export function summarise(state: ScheduleState, openGaps: number): Summary {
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
export function measure({ dueAt, lastMs, liveSince, collidesAt, intervalMs }: Summary, now: number) {
  const liveMs = liveSince === null ? null : Math.max(0, now - liveSince);
  return {
    overdueMs: Math.max(0, now - (dueAt ?? now)),
    liveMs,
    ratio: (liveMs ?? lastMs) === null ? null : Math.max(liveMs ?? 0, lastMs ?? 0) / intervalMs,
    collidesInMs: collidesAt === null ? null : Math.max(0, collidesAt - now),
  };
}

function describeCutShort({ by, durationMs }: NonNullable<Summary['cutShort']>): string {
  const [fate, remedy] =
    by === 'deadline' ? ['hit its deadline', 'raise the deadline'] : ['was replaced', 'lengthen the interval'];
  return `A run ${fate} after ${formatDuration(durationMs)}, and no later trigger's run has finished. Make runs faster, or ${remedy}.`;
}

/** What needs a person's attention, in words. Runs that may overlap are free to outlast the interval. */
export function findConcerns(summary: Summary, now: number): Partial<Record<'overdue' | 'slow' | 'growing', string>> {
  const { overdueMs, liveMs, ratio, collidesInMs } = measure(summary, now);
  const concerns: ReturnType<typeof findConcerns> = {};
  if (overdueMs >= WARN_AT.overdueMs) {
    concerns.overdue = `A trigger is overdue by ${formatDuration(overdueMs)}. Check that a scheduler is running.`;
  }
  const { cutShort } = summary;
  if (cutShort) concerns.slow = describeCutShort(cutShort);
  if (summary.mayOverlap || ratio === null) return concerns;
  const interval = `the interval of ${formatDuration(summary.intervalMs)}`;
  if (ratio >= WARN_AT.ratio) {
    const which = (liveMs ?? 0) > (summary.lastMs ?? 0) ? 'The live run has taken' : 'The latest run took';
    const took = `${which} ${formatDuration(ratio * summary.intervalMs)}, ${Math.round(ratio * 100)}% of ${interval}.`;
    concerns.slow = cutShort ? `${took} ${concerns.slow}` : took;
  }
  if (collidesInMs && collidesInMs <= Math.max(WARN_AT.collidesInMs, 3 * summary.intervalMs)) {
    const when =
      collidesInMs >= 2 * DAY_MS ? `${Math.round(collidesInMs / DAY_MS)} days` : formatDuration(collidesInMs);
    concerns.growing = `Runs are growing towards ${interval}: at this growth it collides in about ${when}.`;
  }
  return concerns;
}

function describeBackfill(backfill: Backfill): BackfillStatus {
  const { state, gaps, range, total, started, finished, failed, waiting } = backfill;
  return { state, gaps, from: isoOf(range.start), to: isoOf(range.end), total, started, finished, failed, waiting };
}

export function describeSchedule(snapshot: { ref: ScheduleRef; text: string; openGaps: number; now: number }) {
  const { ref, openGaps, now } = snapshot;
  const state: ScheduleState = JSON.parse(snapshot.text);
  const { timing, digest: _, ...rules } = state.rules;
  const summary = summarise(state, openGaps);
  const { overdueMs, ...measured } = measure(summary, now);
  const status: ScheduleStatus = {
    name: ref.name,
    team: ref.team,
    state: summary.dueAt === null ? 'ended' : summary.paused ? 'paused' : 'active',
    message: state.pausedBecause,
    cron: 'cron' in timing ? timing.cron : null,
    everyMs: 'everyMs' in timing ? timing.everyMs : null,
    startAt: isoTimeOrNull(timing.startAt ?? 0),
    endAt: isoTimeOrNull(timing.endAt ?? 0),
    ...rules,
    nextAt: summary.dueAt === null ? null : isoOf(summary.dueAt - state.delayMs),
    overdueMs,
    lastPeriod: state.last && periodOf(state.last),
    live: state.live.map(({ id, kind, period, createdAt }) => ({
      jobId: id,
      kind,
      period: periodOf(period),
      createdAt: isoOf(createdAt),
    })),
    queued: summary.queued,
    openGaps,
    triggers: state.triggers,
    failuresInARow: state.failuresInARow,
    duration: {
      intervalMs: state.intervalMs,
      lastMs: summary.lastMs,
      ...measured,
      growthMsPerDay: state.growth > 0 ? Math.round(state.growth * DAY_MS) : null,
      recent: state.durations.map(([time, durationMs]) => ({ time: isoOf(time), durationMs })),
    },
    backfill: state.backfill && describeBackfill(state.backfill),
    warnings: Object.values(findConcerns(summary, now)),
    createdAt: isoOf(state.createdAt),
    updatedAt: isoOf(state.updatedAt),
  };
  return status;
}
