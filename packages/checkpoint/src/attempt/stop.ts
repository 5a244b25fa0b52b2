import { unlessAborted } from '../cancellation.ts';
import type { StopRequest } from './options.ts';
import type { Flight } from './publisher.ts';

/** The longest delay that a timer takes. */
const FOREVER_MS = 2 ** 31 - 1;

/** A request that the attempt stop. A later request can only bring the deadline forward. */
export class Stop {
  error: unknown;
  #deadline: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  readonly #expiry = new AbortController();

  get isRequested(): boolean {
    return this.#deadline !== undefined;
  }

  get leftMs(): number {
    return (this.#deadline ?? Number.POSITIVE_INFINITY) - performance.now();
  }

  /** Once the deadline has passed, the task may have been unwound, and its state be anything. */
  get hasExpired(): boolean {
    return this.#expiry.signal.aborted;
  }

  request({ withinMs, error }: StopRequest): void {
    if (this.isRequested && withinMs >= this.leftMs) return;
    this.error = error;
    this.#deadline = performance.now() + withinMs;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#expiry.abort(error), Math.max(0, Math.min(withinMs, FOREVER_MS)));
  }

  /** Throws the request's error at its deadline. The work itself goes on. */
  until<Value>(work: Promise<Value>): Promise<Value> {
    return unlessAborted(work, this.#expiry.signal);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

/** Timings vary, and giving up the save in flight for one that then misses the deadline would lose both. */
const MARGIN = 1.2;

export interface StopSituation {
  leftMs: number;
  /** What a stall and a publish have taken, or undefined before the first has landed. */
  saveMs: number | undefined;
  /** Of the save in flight, if there is one. */
  phase: Flight['phase'] | undefined;
}

/**
 * - `save`: take a snapshot now, in place of any upload in flight.
 * - `finish_first`: let the one in flight land, and then decide again.
 * - `give_up`: no new save can land in time.
 */
export function lastSaveChoice({ leftMs, saveMs, phase }: StopSituation): 'save' | 'finish_first' | 'give_up' {
  if (leftMs <= 0) return 'give_up';
  // A commit may be waiting for Redis. It is never given up, and a new save queues behind it.
  if (phase === undefined || phase === 'committing') return (saveMs ?? 0) <= leftMs ? 'save' : 'give_up';
  if (saveMs === undefined) return phase === 'uploading' ? 'finish_first' : 'save';
  return MARGIN * saveMs <= leftMs ? 'save' : 'finish_first';
}
