import type { UnitIdentity, UnitSource } from '@spotbatch/protocol/identity';
import type { IntervalOptions } from '../interval/save-timer.ts';
import type { UnitAddress } from '../layout.ts';
import type { WorkerServices } from '../publish/publisher.ts';
import type { CheckpointRef } from '../ref.ts';
import type { Store } from '../stores/store.ts';
import type { ThreadLink } from '../transfer/transfer.ts';

export type StateVersion = string | number;

export interface CheckpointerOptions extends WorkerServices {
  address: UnitAddress;
  fence: number;
  /** Called when the task first restores or saves. */
  store: () => Store | undefined;
  /** Give this wherever the task may block its thread. Without it, a save needs the caller's event loop to be committed. */
  threadLink?: ThreadLink | undefined;
  /** M, asked for as the attempt runs. The default is the prior. */
  meanBetweenLossesMs?: (() => number) | undefined;
  interval?: IntervalOptions | undefined;
  /** The task's name for the shape of its state. `restore({ version })` overrides it. */
  version?: StateVersion | undefined;
  /** Recorded with each checkpoint, and checked by a restore. */
  identity?: UnitIdentity | undefined;
  /** The jobs to resume from. A unit with no checkpoint of its own restores its counterpart's, from the first job that has one. */
  sources?: UnitSource[] | undefined;
  /** When the attempt began, by this thread's `performance.now()`. The default is now. */
  startedAt?: number | undefined;
  /** Where restored files and copies for a save go. The default is the system's temporary directory. */
  scratchDir?: string | undefined;
  /** How long a restore waits for a store that is away. Default 60 s. `checkpoint()` waits ten times as long. */
  patienceMs?: number | undefined;
  onEvent?: ((event: CheckpointEvent) => void) | undefined;
}

export interface RestoreOptions<State> {
  /** Names the shape of the state, here and in this attempt's saves. Another version hands the unit back, unless migrated. */
  version?: StateVersion;
  /**
   * Turns a state of another version into the present one, or gives undefined for a version that it does not know.
   * `from` is null if that state named none. Where versions are numbers, it is never given a higher one.
   */
  migrate?: (saved: unknown, from: string | null) => State | undefined | Promise<State | undefined>;
}

export interface SaveOptions {
  /** This is the state in which the unit ends. The attempt succeeds only if it is committed. */
  final?: boolean | undefined;
  /** When a program began to write the state, by `performance.now()`, so that this counts in C. */
  stallBeganAt?: number | undefined;
}

export interface StopRequest {
  /** Time left for the last save. With 0 the task is unwound without a save. */
  withinMs: number;
  /** What `boundary()` throws to unwind the task. */
  error: unknown;
}

export type CheckpointEvent =
  | { type: 'saved'; ref: CheckpointRef; sentBytes: number }
  /** `passedOver` are newer checkpoints that were damaged, or from which attempts kept failing. */
  | { type: 'restored'; ref: CheckpointRef; passedOver: CheckpointRef[] }
  /** The job named by `resumeFrom` has no checkpoint of this unit. */
  | { type: 'nothing_to_resume' }
  /** The store had committed checkpoints that the ledger had forgotten. `ref` is the newest. */
  | { type: 'adopted'; ref: CheckpointRef }
  | { type: 'save_failed' | 'restore_delayed' | 'damaged' | 'tidy_failed' | 'revoked'; error: Error };

/** A field that is null has not been measured yet. */
export interface Measurements {
  saves: number;
  failedSaves: number;
  /** Why the latest save failed, until a save is committed. */
  saveError: string | null;
  /** C: how long a save stalls the task, its `getState` included. */
  stallMs: number | null;
  publishMs: number | null;
  /** How long one save of each attempt on this worker would take to upload, in all. */
  allUploadsMs: number | null;
  /** The size of the latest checkpoint. */
  bytes: number | null;
  meanBetweenLossesMs: number;
  intervalMs: number;
  /** All the time that the task has waited for saves. */
  totalStallMs: number;
  restoreMs: number | null;
  longestGapMs: number;
  /** Work that would be done again if the worker died now. */
  unsavedMs: number;
}
