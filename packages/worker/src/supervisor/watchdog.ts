import type { Board, Suspect } from '../board.ts';
import { now } from '../clock.ts';
import type { KeptLease } from './kept-lease.ts';

export const LOOK_EVERY_MS = 250;
/** How long the event loop must have stood still before each cause justifies ending the thread. */
const STUCK_MS = { overdue: 1000, lapsed: 5000, retiring: 60_000 };

export interface Sentence {
  why: string;
  /** The attempt that is charged with a timeout. All others are only interrupted. */
  culprit?: Suspect;
}

/** Decides when a task thread whose event loop stands still must be ended. Computing for hours is no cause in itself. */
export class Watchdog {
  readonly #board: Board;
  #pulse = 0;
  /** Counted in looks rather than by the clock, so that a pause of the whole process does not count. */
  #stuckMs = 0;

  constructor(board: Board) {
    this.#board = board;
  }

  look(leases: Iterable<KeptLease>, isRetiring: boolean): Sentence | undefined {
    const { pulse } = this.#board;
    this.#stuckMs = pulse === this.#pulse ? this.#stuckMs + LOOK_EVERY_MS : 0;
    this.#pulse = pulse;
    if (this.#stuckMs < STUCK_MS.overdue) return undefined;

    const at = now();
    const culprit = this.#board.running ?? this.#board.dueFirst;
    if (culprit && at > culprit.timeoutAt)
      return { why: 'Another attempt held the event loop past its timeout', culprit };
    for (const { lease, unwantedSince, validUntil } of leases) {
      if (at > unwantedSince + lease.stopTimeoutMs) return { why: 'A task held the event loop after an order to stop' };
      if (at > validUntil && this.#stuckMs >= STUCK_MS.lapsed) {
        return { why: 'A task held the event loop while a lease ran out' };
      }
    }
    return isRetiring && this.#stuckMs >= STUCK_MS.retiring
      ? { why: 'An abandoned task held the event loop' }
      : undefined;
  }
}
