import type { Lease } from '@spotbatch/ledger';
import type { ErrorCode, JobState } from '@spotbatch/protocol';
import type { LogSettings } from '@spotbatch/runtime';
import type { SaveSetting } from './attempt/saving.ts';
import type { OutcomeCounts } from './outcomes.ts';
import type { TaskSource } from './tasks/load.ts';

/** What a task thread is started with. */
export interface ThreadSettings {
  workerId: string;
  redisUrl: string;
  tasks: TaskSource;
  seats: number;
  /** The address of the checkpoint store. */
  checkpoints: string | undefined;
  saving: Omit<SaveSetting, 'store' | 'uploads'>;
  board: SharedArrayBuffer;
  log: LogSettings;
}

/** A lease that a task thread has opened, for the supervisor to renew. */
export interface OpenLease extends Lease {
  number: number;
  stopTimeoutMs: number;
  attemptTimeoutMs: number | null;
  /** One shared cell: until when, by this process's clock, the lease is sure to hold. */
  validUntil: Float64Array;
  /** Another, which the thread sets to 1 when the lease has closed. A message would wake the supervisor for each. */
  closed: Float64Array;
}

/** What a renewal found out. `keep` is how many attempts may stay after the job was narrowed. */
export type LeaseNews = { state: JobState; keep: number | undefined } | 'gone';

export type ToThread =
  | { type: 'news'; lease: number; news: LeaseNews }
  | { type: 'seats'; seats: number }
  | { type: 'losses'; losses: SaveSetting['losses'] }
  | { type: 'drain'; why: string; deadline: number };

export type FromThread =
  /** `names` maps each task to the exclusive name that it declares, or to ''. */
  | { type: 'ready'; names: Record<string, string>; outcomes: Map<string, OutcomeCounts> }
  | { type: 'unfit'; code: ErrorCode; message: string }
  | { type: 'log'; line: string }
  | { type: 'opened'; lease: OpenLease }
  /** It gave up on an attempt whose code may still run, and takes no more work. */
  | { type: 'retiring' }
  /** An attempt left during a drain without its last save. */
  | { type: 'lostWork' }
  /** It takes no more work and has settled all it had. */
  | { type: 'done' };
