// What a dispatcher and a runner say to each other. Each line is JSON: one message, or a list of them. So a runner can
// be written in any language. Items, params and results are JSON text inside the message, which the dispatcher never has to decode.
import type { JobPlan, Period, TaskError, UnitProgress } from '@spotbatch/protocol';
import type { ItemNote, JobIdentity } from '@spotbatch/protocol/identity';

/**
 * The runner's file descriptors. Standard output and standard error stay the task's own.
 *
 * `threadCalls` carries calls and their answers for a thread other than the task's. They are not ordered against reports,
 * so a runner awaits the answer to any call that must precede `ended`. A call for an attempt that has ended is refused.
 */
export const DESCRIPTORS = { orders: 3, reports: 4, threadCalls: 5 } as const;

/** What all of a job's units have in common. */
export interface JobDescription {
  team: string;
  id: string;
  incarnation: number;
  plan: JobPlan;
  params: string;
  origin: { schedule: string; period: Period } | null;
  identity: JobIdentity | null;
}

export interface AttemptDescription {
  /** Names the attempt in all later messages. */
  id: number;
  /** The number under which the runner was told of the job. */
  job: number;
  index: number;
  /** From 1. */
  attempt: number;
  fence: number;
  item: string | undefined;
  itemNote?: ItemNote | undefined;
}

/** What the checkpoint interval and its warnings follow from. */
export interface FleetFacts {
  /** M, for this worker's fleet. */
  losses: { meanMs: number; measured: boolean };
  /** The warning that this worker expects before it is taken away. */
  noticeMs: number;
}

/** From the dispatcher. */
export type Order =
  | { type: 'job'; job: number; description: JobDescription }
  | { type: 'forget'; job: number }
  | { type: 'start'; attempts: AttemptDescription[] }
  /** Save at the next boundary and unwind. Work that finishes first still counts. Null is no deadline. */
  | { type: 'stop'; id: number; why: string; saveWithinMs: number | null; isShutdown: boolean }
  /** Time is up: from here on the attempt must not be reported as a success. It always follows a `stop`. */
  | { type: 'abort'; id: number; why: string; leaveWithinMs: number }
  /** Answered by `pong`, once every attempt that was sent before it has been started or returned. */
  | { type: 'ping' }
  | { type: 'fleet'; facts: FleetFacts }
  | Answer;

export interface Answer {
  type: 'answer';
  call: number;
  value?: unknown;
  error?: string;
}

/** How an attempt ended, as its runner saw it. What a failure leads to is the dispatcher's decision. */
export type AttemptResult =
  | { outcome: 'succeeded'; result?: string | undefined }
  | {
      outcome: 'failed';
      error: TaskError;
      /** Set where another try cannot help. */
      action?: 'fail-unit' | 'fail-job' | undefined;
      exitCode?: number | undefined;
      /** Whether the attempt had gone on from a checkpoint, which may then be the cause. */
      hadRestored?: boolean | undefined;
    }
  /** With `delayMs`, the unit rests that long. With `hasLostWork`, it had state that no checkpoint holds. */
  | { outcome: 'interrupted'; error: TaskError; delayMs?: number | undefined; hasLostWork?: boolean | undefined }
  | { outcome: 'lost'; error: TaskError };

/** From a runner, about one of its attempts. */
export type AttemptReport =
  /** `progress` is the latest, if it has not been reported yet. */
  | ({ type: 'ended'; id: number; progress?: UnitProgress | undefined } & AttemptResult)
  | { type: 'progress'; id: number; progress: UnitProgress }
  /** The tail of what a program has printed. */
  | { type: 'output'; id: number; tail: string }
  /** After `abort`: the attempt is waiting for a save to land, and asks not to be given up on yet. */
  | { type: 'saving'; id: number };

/** A request that only the dispatcher can serve, such as the commit of a checkpoint. It is answered by `answer`. */
export interface Call {
  type: 'call';
  call: number;
  id: number;
  method: string;
  args: unknown[];
}

/** From a runner. */
export type Report =
  | AttemptReport
  | Call
  /** These attempts were not started, because one before them took long. Another runner may be free sooner. */
  | { type: 'returned'; ids: number[] }
  /** `busyMs` is all the time so far in which the runner could not have begun other work. */
  | { type: 'pong'; busyMs: number };
