/** Beyond one a core: for attempts that must run apart, and in place of runners that have stalled. */
export const MOST_EXTRA_RUNNERS = 16;
/** A group keeps its size this long after its attempts last computed, as many take turns at waiting and computing. */
const HOLD_MS = 10_000;
/** Blocking for this share of a stall, in this many attempts in a row, is taken to be the task's nature. */
const LONG_BLOCK = { share: 0.25, inARow: 2 };

interface Loaded {
  readonly silentMs: number;
  readonly attempts: { readonly size: number };
  readonly load: { readonly isComputing: boolean; readonly hasTinyAttempts: boolean };
}

/** How many shared runners one task needs for one team: one while attempts wait, and up to one a core as they compute. */
export class GroupSize {
  readonly #cores: number;
  readonly #stallMs: number;
  #peak = { computing: 0, at: 0 };
  #longBlocks = 0;

  constructor(cores: number, stallMs: number) {
    this.#cores = cores;
    this.#stallMs = stallMs;
  }

  /** Whether the task's attempts block their runner for long, so that sharing one would end in a stall again and again. */
  get blocksLong(): boolean {
    return this.#longBlocks >= LONG_BLOCK.inARow;
  }

  noteLoneSuccess(blockedMs: number): void {
    this.#longBlocks = blockedMs >= LONG_BLOCK.share * this.#stallMs ? this.#longBlocks + 1 : 0;
  }

  /** `runners` is oldest first. Those that are left out of `inUse` get no attempts, and so retire in time. */
  choose<Runner extends Loaded>(runners: Runner[], at: number): { wanted: number; inUse: Runner[] } {
    const computing = runners.filter(
      ({ load, attempts, silentMs }) => load.isComputing && (attempts.size > 0 || silentMs > 0),
    ).length;
    // Tiny attempts seem to compute until their code is compiled, and are slower when they are split between runners.
    const areTiny = runners[0]?.load.hasTinyAttempts;
    if (computing >= this.#peak.computing || areTiny || at - this.#peak.at > HOLD_MS) this.#peak = { computing, at };
    const answering = runners.filter(({ silentMs }) => silentMs < this.#stallMs);
    const stalled = runners.length - answering.length;
    // Attempts that spin for ever must not keep all others from running.
    const least = this.blocksLong ? 1 : Math.min(stalled + 1, this.#cores + MOST_EXTRA_RUNNERS);
    const wanted = Math.max(least, Math.min(this.#cores, 2 * this.#peak.computing));
    return { wanted, inUse: answering.slice(0, Math.max(0, wanted - stalled)) };
  }
}
