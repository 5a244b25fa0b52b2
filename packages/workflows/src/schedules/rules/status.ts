import { isoOf, isoOrNull, periodOf } from '@spotbatch/calendar';
import type { Backfill, ScheduleSnapshot, ScheduleState } from '@spotbatch/ledger';
import type { BackfillStatus, ScheduleStatus } from '@spotbatch/protocol';
import { measure, summarise } from './summary.ts';
import { DAY_MS, findWarnings } from './warnings.ts';

function describeBackfill(backfill: Backfill): BackfillStatus {
  const { state, gaps, range, total, started, finished, failed, waiting } = backfill;
  return { state, gaps, from: isoOf(range.start), to: isoOf(range.end), total, started, finished, failed, waiting };
}

export function describeSchedule(snapshot: ScheduleSnapshot) {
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
    startAt: isoOrNull(timing.startAt ?? 0),
    endAt: isoOrNull(timing.endAt ?? 0),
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
    warnings: Object.values(findWarnings(summary, now)),
    createdAt: isoOf(state.createdAt),
    updatedAt: isoOf(state.updatedAt),
  };
  return status;
}
