import { type Ledger, pathOf, type SlotOwner } from '@spotbatch/ledger';

/** A longer wait is taken in steps. */
const LONGEST_MS = 3_600_000;

/** Offers a job's units when their backoff ends: on time, and also while no coordinator is up. */
export class RetryAlarms {
  readonly #ledger: Ledger;
  readonly #alarms = new Map<string, { at: number; timer: NodeJS.Timeout }>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  set(job: SlotOwner, inMs: number): void {
    const path = pathOf(job);
    const at = performance.now() + inMs;
    const earlier = this.#alarms.get(path);
    if (inMs === 0 || (earlier && earlier.at <= at + 1)) return;
    clearTimeout(earlier?.timer);
    const ring = async () => {
      this.#alarms.delete(path);
      // The sweep makes up for an alarm that fails.
      this.set(job, await this.#ledger.attempts.topUp(job).catch(() => 0));
    };
    this.#alarms.set(path, { at, timer: setTimeout(ring, Math.min(inMs, LONGEST_MS)) });
  }
}
