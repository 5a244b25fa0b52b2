import type { Period } from '@spotbatch/protocol';
import type { Logger } from '@spotbatch/runtime';

/** What a task is given: one unit of a job, for one attempt. */
// biome-ignore lint/suspicious/noExplicitAny: a task that declares no types should still be able to use its input
export interface Unit<Item = any, Params = any> {
  /** From 0 to `completions - 1`. */
  readonly index: number;
  readonly completions: number;
  /** The unit's own input, if the job has items. */
  readonly item: Item;
  /** The job's params, as a copy that is this attempt's own. */
  readonly params: Params;
  /** The span of time that a scheduled run stands for. */
  readonly period: Period | undefined;
  readonly jobId: string;
  /** From 1, whatever ended the attempts before. */
  readonly attempt: number;
  /** This attempt's alone, and higher than that of any earlier one. */
  readonly fence: number;
  /** The same for every attempt at this unit, and for the same unit in a backfill of the same period. */
  readonly idempotencyKey: string;
  /** Fires when time is up. From then on the attempt cannot succeed. */
  readonly signal: AbortSignal;
  /** Its lines carry job, unit and attempt. */
  readonly log: Logger;
  /** Reports how far the unit is, from 0 to 1. Call it as often as you like. */
  progress(fraction: number, message?: string): void;
  /** Marks a point where the unit can stop. If it has been told to, this throws: let that error pass. */
  boundary(getState?: () => unknown): Promise<void>;
}
