import { type Ledger, pathOf, type SlotOwner } from '@spotbatch/ledger';

/** A longer wait is taken in steps. */
const LONGEST_MS = 3_600_000;

/** Offers a job's units when their backoff ends: on time, and also while no coordinator is up. */
export class RetryTimers {
  readonly #ledger: Ledger;
  readonly #timers = new Map<string, { at: number; timer: NodeJS.Timeout }>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  set(job: SlotOwner, inMs: number): void {
    const path = pathOf(job);
    const at = performance.now() + inMs;
    const earlier = this.#timers.get(path);
    if (inMs === 0 || (earlier && earlier.at <= at + 1)) return;
    clearTimeout(earlier?.timer);
    const offer = async () => {
      this.#timers.delete(path);
      // The sweep makes up for a call that fails.
      this.set(job, await this.#ledger.workers.topUp(job).catch(() => 0));
    };
    this.#timers.set(path, { at, timer: setTimeout(offer, Math.min(inMs, LONGEST_MS)).unref() });
  }
}
