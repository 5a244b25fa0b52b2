import type { Sample, Span, Timing } from '@spotbatch/calendar';
import type { BackfillStatus, Gap, JobPlan, Overlap, ScheduleStatus, TriggerRecord } from '@spotbatch/protocol';
import type { ScheduleRef } from './keys.ts';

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
  /** A hash of the schedule's job, which can be large and is stored apart. */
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
  /** The trigger waited for a backfill's run, or for a run that was itself late for that reason. */
  heldBack?: true | undefined;
}

export interface Run {
  id: string;
  kind: ScheduleStatus['live'][number]['kind'];
  period: Span;
  generation: number;
  createdAt: number;
  /** What becomes a gap unless the run finishes: its trigger's period, less what other runs have finished meanwhile. */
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
  /** When a scheduler must look at the schedule next. */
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

/** What monitoring needs of a schedule. Summaries are kept in the index, so that all can be read at once. */
export interface ScheduleSummary
  extends Pick<ScheduleState, 'triggers' | 'intervalMs' | 'failuresInARow' | 'lastGapAt' | 'cutShort'> {
  /** Tells the schedule from earlier schedules of its name. Absent until a summary of version 0.1.0 is written again. */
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

/** A schedule as of `now`. `text` is its state as JSON, or empty where there is no such schedule. */
export interface ScheduleSnapshot {
  ref: ScheduleRef;
  text: string;
  revision: number;
  openGaps: number;
  now: number;
  /** The same as `now`, unless a test has set the clock. */
  redisNow: number;
  wasApplied?: boolean;
}

/** Changes to one schedule, which are committed together or not at all. */
export interface ScheduleChanges {
  state: ScheduleState;
  /** By time: a whole record as JSON text, or fields to amend a run's record with. */
  records: [number, string | Partial<TriggerRecord>][];
  opened: StoredGap[];
  /** Spans to take out of the gaps. */
  closed: Span[];
  /** Set where the schedule's job is new or has changed. */
  job: JobTemplate | undefined;
  isDeleted: boolean;
}
