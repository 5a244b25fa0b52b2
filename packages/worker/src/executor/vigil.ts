import { now } from '../clock.ts';

/** How long the event loop is kept turning for the reply to a lone attempt. */
const LONE_MS = 0.15;
/** After a rest both sides are slower, so it turns for this share of the rest, up to a limit. */
const AFTER_REST = { share: 0.1, longestMs: 0.4 };
/** Each reply in a row that takes longer makes one more call go without a vigil, up to this many. */
const MOST_SKIPS = 64;

/**
 * Keeps the event loop awake while a reply is about to come. On a virtual machine, waking an idle core takes as long as
 * a nearby Redis takes to answer, so a chain of short attempts would spend much of its time on that.
 */
export class Vigil {
  #until = 0;
  #misses = 0;
  #skips = 0;
  #isTurning = false;

  /** Call it as a call leaves that carries all of a lease's attempts. */
  begin(at: number, attempts: number, restedMs: number): void {
    const ms = Math.max(attempts === 1 ? LONE_MS : 0, Math.min(AFTER_REST.longestMs, restedMs * AFTER_REST.share));
    if (ms < LONE_MS) return;
    if (this.#skips > 0) this.#skips--;
    else {
      this.#until = at + ms;
      if (!this.#isTurning) setImmediate(this.#turn);
      this.#isTurning = true;
    }
  }

  end(): void {
    if (this.#isTurning) this.#misses = 0;
    this.#until = 0;
  }

  readonly #turn = (): void => {
    this.#isTurning = now() < this.#until;
    if (this.#isTurning) setImmediate(this.#turn);
    else if (this.#until > 0) this.#skips = Math.min(MOST_SKIPS, this.#misses++);
  };
}
