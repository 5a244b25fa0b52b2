import { z } from 'zod';
import { JOB_STATES, OUTCOMES, REASONS, UNIT_STATES, WAIT_CAUSES } from './states.ts';

const count = z.int();
const time = z.iso.datetime();

export const period = z.object({ start: time, end: time });
export type Period = z.infer<typeof period>;

export const taskError = z.object({
  name: z.string(),
  message: z.string(),
  code: z.string().optional(),
  stack: z.string().optional(),
});
export type TaskError = z.infer<typeof taskError>;

export const attemptRecord = z.object({
  index: count,
  attempt: count,
  /** Null while the attempt runs. */
  outcome: z.enum(OUTCOMES).nullable(),
  worker: z.string(),
  startedAt: time,
  endedAt: time.nullable(),
  /** What was thrown, or why the attempt was interrupted or lost. */
  error: taskError.nullable(),
});
export type AttemptRecord = z.infer<typeof attemptRecord>;

/**
 * The figures from which the checkpoint interval is computed, as an attempt last measured them. A null figure has not
 * been measured yet.
 */
export const checkpointPace = z.object({
  /** C: how long a save stalls the task. */
  stallMs: z.number().nullable(),
  /** M: the fleet's mean time between events that lost work. */
  meanBetweenLossesMs: z.number(),
  /** False while M rests mostly on the assumed value, because the fleet has too little history. */
  meanIsMeasured: z.boolean(),
  intervalMs: z.number(),
  publishMs: z.number().nullable(),
  bytes: count.nullable(),
  /** Why the latest save failed. It is null again once a save is committed. */
  saveError: z.string().nullable(),
  warnings: z.array(z.string()),
});
export type CheckpointPace = z.infer<typeof checkpointPace>;

/** Sums over the attempts of a job that use checkpoints. */
const checkpointSummary = z.object({
  saves: count,
  failedSaves: count,
  /** The time that the attempts have run. All that was lost is part of it, except for `reclaimingMs`. */
  runtimeMs: count,
  lost: z.object({ stallsMs: count, redoneMs: count, reclaimingMs: count, restoringMs: count }),
  latest: checkpointPace.nullable(),
});

export const jobStatus = z.object({
  id: z.string(),
  team: z.string(),
  task: z.string(),
  state: z.enum(JOB_STATES),
  reason: z.enum(REASONS).nullable(),
  /** The reason in words. */
  message: z.string().nullable(),
  waiting: z.object({ cause: z.enum(WAIT_CAUSES), message: z.string() }).nullable(),
  /** What is amiss with attempts that are running. */
  warnings: z.array(z.string()),
  /** 1, and one more for each retry. */
  generation: count,
  completions: count,
  width: count,
  succeeded: count,
  running: count,
  failedAttempts: count,
  retryBudget: count,
  failedUnits: count,
  interruptions: count,
  losses: count,
  priority: count,
  labels: z.record(z.string(), z.string()),
  exclusive: z.array(z.string()),
  after: z.array(z.string()),
  schedule: z.string().nullable(),
  period: period.nullable(),
  createdAt: time,
  /** When the first attempt of this generation began. */
  startedAt: time.nullable(),
  endedAt: time.nullable(),
  deadlineAt: time.nullable(),
  checkpoints: checkpointSummary.nullable(),
  /** The latest attempts that went wrong, newest first. Empty in lists. */
  errors: z.array(attemptRecord),
});
export type JobStatus = z.infer<typeof jobStatus>;

/** One line of a job's results. What does not apply is null. */
export const unitResult = z.object({
  index: count,
  item: z.unknown(),
  state: z.enum(UNIT_STATES),
  result: z.unknown(),
  error: taskError.nullable(),
});
export type UnitResult<Item = unknown, Result = unknown> = Omit<z.infer<typeof unitResult>, 'item' | 'result'> & {
  item: Item;
  result: Result | null;
};

export const unitProgress = z.object({ fraction: z.number(), message: z.string().optional() });
export type UnitProgress = z.infer<typeof unitProgress>;

export const unitDetail = unitResult.extend({
  /** The latest attempts, oldest first. */
  attempts: z.array(attemptRecord),
  retryAt: time.nullable(),
  progress: unitProgress.nullable(),
  /** The tail of a program's output. */
  output: z.string().nullable(),
});
export type UnitDetail = z.infer<typeof unitDetail>;

/** Failed attempts whose errors differ only in numbers, paths and quoted text. */
export const failureGroup = z.object({ cause: z.string(), count, example: attemptRecord });
export type FailureGroup = z.infer<typeof failureGroup>;

export const workerStatus = z.object({
  id: z.string(),
  host: z.string(),
  pid: count,
  fleet: z.string(),
  tasks: z.array(z.string()),
  concurrency: count,
  running: count,
  state: z.enum(['working', 'draining']),
  startedAt: time,
  seenAt: time,
});
export type WorkerStatus = z.infer<typeof workerStatus>;

/** `next` is the cursor of the following page, or null after the last. */
export interface Page<Item> {
  items: Item[];
  next: string | null;
}
