import type { CheckpointPace } from './job-status.ts';
import type { Outcome } from './states.ts';

/** What an attempt reports of its checkpoints, every few seconds and at its end. */
export interface PaceReport {
  /** Sums over the attempt so far. */
  totals: { saves: number; failedSaves: number; stallsMs: number; restoringMs: number };
  /** Work that would be done again if the attempt ended now. */
  unsavedMs: number;
  /** When the next report is due. */
  everyMs: number;
  /** Given with the attempt's last report. */
  outcome: Outcome | undefined;
  latest: CheckpointPace | undefined;
  /** The address of the worker's store, by which a coordinator can clean up. */
  store: string;
}
