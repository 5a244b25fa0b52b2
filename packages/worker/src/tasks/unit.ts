import type { RestoreOptions, StateDirectory } from '@spotbatch/checkpoint';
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
  /** The same for every attempt at this unit, and for the same item (or index, with no items) in a backfill of its period. */
  readonly idempotencyKey: string;
  /** Fires when time is up. From then on the attempt cannot succeed. */
  readonly signal: AbortSignal;
  /** A logger whose lines carry the job, the unit and the attempt. */
  readonly log: Logger;
  /** Reports how far the unit is, from 0 to 1. Call it as often as you like. */
  progress(fraction: number, message?: string): void;
  /** The state of the unit's newest intact checkpoint, or undefined if it has none. */
  // biome-ignore lint/suspicious/noExplicitAny: as for the input
  restore<State = any>(options?: RestoreOptions<State>): Promise<State | undefined>;
  /**
   * Marks a point that the unit can resume from, and saves `getState()` in the background if a save is due.
   * If the attempt has been told to stop, it saves and then throws: let that error pass.
   */
  boundary(getState?: () => unknown): Promise<void>;
  /**
   * Saves now, and resolves once the state is committed. `final` marks it as the state in which the unit ends, such as
   * a trained model. The attempt then succeeds only if it is committed.
   */
  checkpoint(state: unknown, options?: { final?: boolean }): Promise<void>;
  /** An empty directory to put in a state. It is removed when the attempt ends. */
  newDirectory(): Promise<StateDirectory>;
}
