import type { Lease, Ledger, Renewal } from '@spotbatch/ledger';
import { now } from '../clock.ts';

/** Renewals also bring the news of a cancel or a pause, so even a long lease is renewed this often. */
const LONGEST_GAP_MS = 2000;
const RETRY_MS = 200;
/** The share of a lease that is left when its attempts are suspended. */
const SUSPENDED_SHARE = 0.2;

export interface LeaseHolder {
  /** What the job's status is to say of the lease's attempts, until the next renewal. */
  warning(): string | undefined;
  hear(news: Renewal | 'gone'): void;
}

/** Keeps one lease alive, and knows until when its attempts may run. */
export class LeaseRenewal {
  /** By this machine's clock, the lease is sure to hold until well after this time. */
  runUntil: number;
  readonly #ledger: Ledger;
  readonly #lease: Lease;
  readonly #holder: LeaseHolder;
  readonly #everyMs: number;
  #renewedAt = now();
  #timer: NodeJS.Timeout | undefined;

  /** Make it just before the claim that opens the lease. */
  constructor(ledger: Ledger, lease: Lease, holder: LeaseHolder) {
    this.#ledger = ledger;
    this.#lease = lease;
    this.#holder = holder;
    this.#everyMs = Math.min(LONGEST_GAP_MS, lease.ms / 5);
    this.runUntil = this.#renewedAt + (1 - SUSPENDED_SHARE) * lease.ms;
  }

  start(): void {
    this.#renewAt(this.#renewedAt + this.#everyMs);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #renewAt(at: number): void {
    this.#timer = setTimeout(() => void this.#renew(), Math.max(0, at - now()));
  }

  async #renew(): Promise<void> {
    // Redis counts from some later moment, so by this clock the lease never seems longer than it is.
    const sentAt = now();
    const news = await this.#ledger.workers.renew(this.#lease, this.#holder.warning()).catch(() => undefined);
    if (!this.#timer) return;
    if (!news) return this.#renewAt(now() + RETRY_MS);
    this.#holder.hear(news);
    if (news === 'gone') return;
    this.#renewedAt = sentAt;
    this.runUntil = sentAt + (1 - SUSPENDED_SHARE) * this.#lease.ms;
    this.start();
  }
}
