import { z } from 'zod';
import { period } from './job-status.ts';
import { OVERLAP_RULES } from './schedule-spec.ts';

const count = z.int();
const time = z.iso.datetime();

/** Why a trigger started no run. */
const SKIP_CAUSES = ['overlap', 'queue_full', 'replaced', 'paused', 'refused', 'missed'] as const;
export type SkipCause = (typeof SKIP_CAUSES)[number];

/** What became of one trigger, or of a range of missed or paused ones. */
export const triggerRecord = z.object({
  /** The trigger, or the first of the range. The last is the end of `period`. */
  time,
  outcome: z.enum(['started', 'skipped', 'missed', 'queued']),
  jobId: z.string().nullable(),
  /** How many triggers this record stands for. */
  count,
  period,
  cause: z.enum(SKIP_CAUSES).nullable(),
  message: z.string().nullable(),
  /** The state of the trigger's run. The record keeps it after the job has been deleted. */
  run: z.enum(['live', 'finished', 'failed', 'cancelled', 'replaced']).nullable(),
  durationMs: count.nullable(),
});
export type TriggerRecord = z.infer<typeof triggerRecord>;

/** A stretch of time that no run has finished. Adjacent periods that had no run, for the same cause, are one gap. */
export const gap = period.extend({
  cause: z.enum([...SKIP_CAUSES, 'failed', 'cancelled']),
  periods: count,
  /** The run that did not finish. */
  jobId: z.string().nullable(),
  /** A live run that will close all or part of the gap if it finishes. */
  coveredBy: z.string().nullable(),
});
export type Gap = z.infer<typeof gap>;

export const backfillStatus = z.object({
  state: z.enum(['running', 'ended', 'cancelled']),
  gaps: z.boolean(),
  from: time,
  to: time,
  /** The number of periods, as counted when the backfill began. */
  total: count,
  started: count,
  finished: count,
  failed: count,
  /** Why the backfill's latest run was refused. The backfill tries again. */
  waiting: z.string().nullable(),
});
export type BackfillStatus = z.infer<typeof backfillStatus>;

export const backfillPlan = z.object({
  total: count,
  /** The first 100. */
  periods: z.array(period),
  /** False for a dry run, and where there is nothing to run. */
  started: z.boolean(),
});
export type BackfillPlan = z.infer<typeof backfillPlan>;

/** How long runs take, from their creation to their end, against the time between triggers. */
const runDurations = z.object({
  /** The shortest time between two triggers. */
  intervalMs: count,
  /** The duration of the latest triggered run that finished, ran out of time, or was slow and failed. */
  lastMs: count.nullable(),
  /** The age of the oldest live run. */
  liveMs: count.nullable(),
  /** The greater of `lastMs` and `liveMs`, divided by the interval. */
  ratio: z.number().nullable(),
  /** Null unless the recent runs clearly grow. */
  growthMsPerDay: count.nullable(),
  collidesInMs: count.nullable(),
  /** The latest runs that count for `lastMs`, oldest first. */
  recent: z.array(z.object({ time, durationMs: count })),
});

export const scheduleStatus = z.object({
  name: z.string(),
  team: z.string(),
  task: z.string(),
  state: z.enum(['active', 'paused', 'ended']),
  /** Why the schedule paused itself. */
  message: z.string().nullable(),
  cron: z.string().nullable(),
  everyMs: count.nullable(),
  timezone: z.string(),
  startAt: time.nullable(),
  endAt: time.nullable(),
  jitterMs: count,
  overlap: z.enum(OVERLAP_RULES),
  reason: z.string().nullable(),
  maxQueued: count.nullable(),
  maxLive: count.nullable(),
  catchUpWindowMs: count,
  gaps: z.enum(['list', 'cover']),
  pauseAfterFailures: count.nullable(),
  keepHistory: count,
  /** The first trigger that has no record yet. */
  nextAt: time.nullable(),
  /** How long ago that trigger was due, its jitter included, or 0. */
  overdueMs: count,
  /** The latest period that has a record. */
  lastPeriod: period.nullable(),
  live: z.array(
    z.object({ jobId: z.string(), kind: z.enum(['trigger', 'manual', 'backfill', 'retry']), period, createdAt: time }),
  ),
  queued: count,
  openGaps: count,
  /** Totals since the schedule was created. */
  triggers: z.object({ started: count, skipped: count, missed: count }),
  failuresInARow: count,
  duration: runDurations,
  /** The latest backfill. */
  backfill: backfillStatus.nullable(),
  /** What needs a person's attention, in words. */
  warnings: z.array(z.string()),
  createdAt: time,
  updatedAt: time,
});
export type ScheduleStatus = z.infer<typeof scheduleStatus>;
