/** A runner's load is judged over this much time with attempts on it. */
export const WINDOW_MS = 50;
/** A runner that is busy for this share of the time has little to give to more attempts. */
const COMPUTING_SHARE = 0.7;
/** With so many attempts this short in a window, the work is mostly the messages, which a second runner would not lessen. */
const TINY = { least: 100, ms: 0.1 };
/** A runner that computes is given about this much work at a time, beside which a message costs little. */
const BATCH_MS = 2;

/** Whether a runner's attempts compute or wait, from its answers to pings. Times are passed in. */
export class RunnerLoad {
  /** For how long the latest ping has gone unanswered. Counted in ticks, so that a pause of the dispatcher is left out. */
  silentMs = 0;
  isPinged = false;
  heardAt = Number.NEGATIVE_INFINITY;
  /** How many attempts to give it at once while it computes. */
  batchSize = 1;
  hasTinyAttempts = false;
  #pingedAt = 0;
  #reportedBusyMs = 0;
  #unreportedBusyMs = 0;
  #verdict: 'computing' | 'light' | undefined;
  #window = { ms: 0, busyMs: 0, ended: 0 };
  /** Undefined while the runner has no attempts. */
  #countedUntil: number | undefined;

  get isBlocked(): boolean {
    return this.silentMs >= WINDOW_MS;
  }

  get isComputing(): boolean {
    return this.#verdict === 'computing' || this.isBlocked;
  }

  /** Whether it is known to have time for more attempts. */
  get isLight(): boolean {
    return this.#verdict === 'light' && !this.isBlocked;
  }

  /** All the time so far in which it was busy. */
  get busyMs(): number {
    return this.#reportedBusyMs + this.#unreportedBusyMs + this.silentMs;
  }

  /** Call it with each ping. */
  pinged(at: number, hasAttempts: boolean): void {
    this.isPinged = true;
    this.#pingedAt = at;
    if (hasAttempts) this.#countedUntil ??= at;
  }

  /** An ending shows that the runner has not stalled, even if it has yet to answer its ping. */
  ended(at: number): void {
    this.#window.ended++;
    if (!this.isBlocked) return;
    this.#verdict = 'computing';
    this.#unreportedBusyMs += this.silentMs;
    this.silentMs = 0;
    this.#pingedAt = at;
  }

  tick(at: number, elapsedMs: number): void {
    if (this.isPinged) this.silentMs += Math.min(elapsedMs, at - this.#pingedAt);
  }

  /** The runner's last attempt has ended. */
  emptied(at: number): void {
    this.#count(at);
    this.#countedUntil = undefined;
  }

  answered(busyMs: number, at: number): void {
    const window = this.#window;
    // The first answer covers the loading of the task file.
    if (this.heardAt > Number.NEGATIVE_INFINITY) window.busyMs += busyMs - this.#reportedBusyMs;
    this.#reportedBusyMs = busyMs;
    this.#unreportedBusyMs = 0;
    this.heardAt = at;
    this.isPinged = false;
    this.silentMs = 0;
    this.#count(at);
    if (window.ms < WINDOW_MS) return;
    this.hasTinyAttempts = window.ended >= TINY.least && window.busyMs < TINY.ms * window.ended;
    const isComputing = window.busyMs >= COMPUTING_SHARE * window.ms && !this.hasTinyAttempts;
    this.#verdict = isComputing ? 'computing' : 'light';
    this.batchSize = isComputing ? Math.max(1, Math.floor((BATCH_MS * window.ended) / window.busyMs)) : 1;
    this.#window = { ms: 0, busyMs: 0, ended: 0 };
  }

  #count(at: number): void {
    if (this.#countedUntil === undefined) return;
    this.#window.ms += at - this.#countedUntil;
    this.#countedUntil = at;
  }
}
