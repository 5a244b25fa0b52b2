// The dispatcher's side of the seam: all that runners and their pool know of an attempt.
import type { TaskDescription } from '../tasks/description.ts';
import type { AttemptDescription, AttemptReport, JobDescription } from './protocol.ts';

/** The attempts of one job under one lease. */
export interface AssignedJob {
  readonly number: number;
  readonly task: TaskDescription;
  readonly description: JobDescription;
  /** Its attempts are suspended from this time on, unless a renewal of the lease moves it. */
  readonly runUntil: number;
  /** No attempt under the lease can count any more. */
  readonly isRevoked: boolean;
}

export interface StopNotice {
  why: string;
  saveBy: number;
  /** The worker itself was signalled, so the attempt's processes may have been as well. */
  isShutdown?: boolean | undefined;
}

/** What an attempt can ask of the runner that it is on. */
export interface Placement {
  /** For how long the runner has not answered. */
  readonly silentMs: number;
  /** All the time so far in which the runner was busy. */
  readonly busyMs: number;
  /** Whether other attempts' code may have run on the runner since then. */
  wasSharedSince(time: number): boolean;
  /** From this time on, the attempt's processes stand still for want of a lease. */
  suspendsAt(attempt: Assignment): number;
  tellToStop(attempt: Assignment, order: StopNotice): void;
  abort(attempt: Assignment, why: string, leaveBy: number): void;
  /** Stops waiting for the attempt, whose code may still be running. */
  abandon(attempt: Assignment): void;
}

export interface Assignment {
  readonly job: AssignedJob;
  readonly description: AttemptDescription;
  /** Set for an attempt that is to run apart: the most attempts, itself included, that its runner may be given. */
  readonly shareLimit: number | undefined;
  readonly claimedAt: number;
  readonly hasEnded: boolean;
  readonly isStopping: boolean;
  /** Whether it has saved, and so can leave its runner for another at little cost. */
  readonly canMove: boolean;
  /** Undefined when its runner has handed it back unstarted. */
  place(placement: Placement | undefined, at: number): void;
  hear(report: AttemptReport): void;
  call(method: string, args: unknown[]): Promise<unknown>;
  askToMove(): void;
  /** Its runner died or stalled, through the fault of any of `suspects` attempts. It is to run again apart. */
  interruptToRunApart(why: string, suspects: number): void;
}
