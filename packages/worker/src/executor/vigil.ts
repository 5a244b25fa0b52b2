import { now } from '../clock.ts';

/** The longest that the event loop is kept turning for one reply. */
const LONGEST_MS = 0.15;
/** Each reply in a row that takes longer makes one more call go without a vigil, up to this many. */
const MOST_SKIPS = 64;

/**
 * Keeps the event loop awake while a reply is about to come. On a virtual machine, waking an idle core takes as long as
 * a nearby Redis takes to answer, so a lone chain of short attempts would spend much of its time on that.
 */
export class Vigil {
  #until = 0;
  #misses = 0;
  #skips = 0;
  #isTurning = false;

  /** Call it as a lone call leaves. */
  begin(at: number): void {
    if (this.#skips > 0) this.#skips--;
    else {
      this.#until = at + LONGEST_MS;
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
