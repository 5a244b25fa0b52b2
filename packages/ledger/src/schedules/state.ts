import { preview, type Sample, type Span, type Timing, timetableOf } from '@spotbatch/calendar';
import type { BackfillStatus, Gap, JobPlan, Overlap, ScheduleStatus, TriggerRecord } from '@spotbatch/protocol';
import { LIMITS } from '@spotbatch/protocol/limits';

/** A schedule's spec with its defaults filled in, less its job. Two specs that mean the same give the same JSON. */
export interface Rules {
  timing: Timing;
  timezone: string;
  jitterMs: number;
  overlap: Overlap;
  reason: string | null;
  maxQueued: number | null;
  maxLive: number | null;
  catchUpWindowMs: number;
  gaps: ScheduleStatus['gaps'];
  pauseAfterFailures: number | null;
  keepHistory: number;
  task: string;
  /** Of the job, which can be large and is stored apart. */
  digest: string;
}

export interface JobTemplate {
  plan: JobPlan;
  params: string;
  items?: string[] | undefined;
}

/** The triggers of `timing` that come after `since`. It cuts a span into its periods. */
export interface Grid {
  timing: Timing;
  since: number;
}

/** The time from one edit, pause or resumption to the next. It is kept until all its triggers have records. */
export interface Era extends Grid {
  paused: boolean;
}

/** A trigger's period, which ends at the trigger. */
export interface Trigger extends Span {
  grid: Grid;
  /** It waited for a backfill's run, or for a run that was itself late for that reason. */
  heldBack?: true | undefined;
}

export interface Run {
  id: string;
  kind: ScheduleStatus['live'][number]['kind'];
  period: Span;
  generation: number;
  createdAt: number;
  /** What becomes a gap unless it finishes: its trigger's period, less what other runs have finished meanwhile. */
  owed: Span[];
  /**
   * Until its job is known to exist: the time up to which whoever set this, and nobody else, may create the job.
   * For a retry: until the job is known to be reopened.
   */
  launchBy?: number | undefined;
  trigger?: Trigger;
  replaced?: true;
  backfill?: string;
}

export interface Backfill extends Omit<BackfillStatus, 'from' | 'to'> {
  id: string;
  range: Span;
  /** Where its next period begins, or for gaps, where the search for one does. */
  cursor: number;
  timing: Timing;
  notBefore: number;
}

export type CutShortBy = 'deadline' | 'replacement';

/** All that decides what a schedule does next. It changes only as a whole, by compare-and-set. */
export interface ScheduleState {
  rules: Rules;
  intervalMs: number;
  /** This schedule's share of the jitter. */
  delayMs: number;
  /** Oldest first. The last is the present one. */
  eras: Era[];
  /** The period of the latest trigger that has a record. Its end is the cursor, which never goes back. */
  last: Span | null;
  /** The latest record, if it is a range that further triggers may join. */
  range: TriggerRecord | null;
  queue: (Trigger & { owed: Span[] })[];
  live: Run[];
  /** What runs have finished beyond the cursor, before its trigger came. */
  early: Span[];
  /** Where the first trigger's period began, once it has a record. */
  firstPeriodStart?: number;
  /** The times before the first period that a run has finished, or that a backfill has left as a gap. */
  tried?: Span[];
  pacedUntil: number;
  backfill: Backfill | null;
  triggers: ScheduleStatus['triggers'];
  failuresInARow: number;
  /** The end of the newest gap that was not due to a pause, open or not. */
  lastGapAt: number;
  pausedBecause: string | null;
  durations: Sample[];
  growth: number;
  /** The latest triggered run that ran out of time, until a later one finishes. */
  cutShort?: { by: CutShortBy; durationMs: number } | undefined;
  /** When a scheduler must look at it next. */
  wakeAt: number;
  createdAt: number;
  updatedAt: number;
}

/** `grid` is JSON text. A gap without one is a single period. */
export interface StoredGap extends Span {
  cause: Gap['cause'];
  jobId?: string;
  grid?: string;
}

export const NEVER = Number.MAX_SAFE_INTEGER;

export const isPaused = (state: ScheduleState): boolean => (state.eras.at(-1) as Era).paused;

export const mostLive = ({ overlap, maxLive }: Rules): number =>
  overlap === 'allow' ? (maxLive ?? LIMITS.scheduleRuns) : 1;

/** A live run that works on some of `period`. `allow` presumes separate data, so only a trigger may start beside it. */
export const findRival = (live: Run[], { start, end }: Span): Run | undefined =>
  live.find(({ period }) => period.start < end && period.end > start);

/** The one rival that a trigger waits for under `allow`. */
export const findBackfillRival = (live: Run[], period: Span): Run | undefined =>
  findRival(
    live.filter(({ kind }) => kind === 'backfill'),
    period,
  );

/** Where the latest complete period ends. None ends after `endAt`. */
export const latestTrigger = (timing: Timing, now: number): number =>
  timetableOf(timing).previous(Math.min(now, timing.endAt ?? now) + 1);

/** The first of an era's triggers that has no record, and the time after which the era has none. */
export function firstOpen(state: ScheduleState, at: number): { time: number | undefined; until: number } {
  const { timing, since } = state.eras[at] as Era;
  const until = Math.min(state.eras[at + 1]?.since ?? NEVER, timing.endAt ?? NEVER);
  const [time = Number.POSITIVE_INFINITY] = preview(timing, Math.max(since, state.last?.end ?? 0), 1);
  return { time: time <= until ? time : undefined, until };
}

/** The first trigger that has no record. Its period begins at the cursor, so no edit makes periods overlap or part. */
export function nextTrigger(state: ScheduleState): { trigger: Trigger; paused: boolean; until: number } | undefined {
  for (const [at, { paused, ...grid }] of state.eras.entries()) {
    const { time, until } = firstOpen(state, at);
    if (time === undefined) continue;
    const { timing } = grid;
    // An edit before the first trigger must not drop the time since the schedule began.
    const start =
      state.last?.end ?? Math.min(timetableOf(timing).previous(time), Math.max(state.createdAt, timing.startAt ?? 0));
    return { trigger: { start, end: time, grid }, paused, until };
  }
  return undefined;
}
