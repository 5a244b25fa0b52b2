import { unlessAborted } from '../cancellation.ts';
import type { StopRequest } from './options.ts';

/** The longest delay that a timer takes. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Whether the attempt was told to stop, and by when. A later request can only bring the deadline forward. */
export class StopDeadline {
  /** What is thrown at the task to unwind it. */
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
    this.#timer = setTimeout(() => this.#expiry.abort(error), Math.max(0, Math.min(withinMs, LONGEST_TIMER_MS)));
  }

  /** Waits for `work`, but throws `error` at the deadline. The work itself goes on. */
  until<Value>(work: Promise<Value>): Promise<Value> {
    return unlessAborted(work, this.#expiry.signal);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
