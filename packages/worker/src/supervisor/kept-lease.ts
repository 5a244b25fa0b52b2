import type { Ledger } from '@spotbatch/ledger';
import { NEVER, now } from '../clock.ts';
import type { LeaseNews, OpenLease } from '../messages.ts';

/** Renewals also bring the news of a cancel or a pause, so even a long lease is renewed this often. */
const LONGEST_GAP_MS = 2000;
const RETRY_MS = 200;

/** Renews one lease from the supervisor's thread, which no task can hold up. */
export class KeptLease {
  readonly lease: OpenLease;
  /** When the ledger first said that attempts under this lease must leave. */
  unwantedSince = NEVER;
  readonly #ledger: Ledger;
  readonly #tell: (news: LeaseNews) => void;
  readonly #everyMs: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(ledger: Ledger, lease: OpenLease, tell: (news: LeaseNews) => void) {
    this.#ledger = ledger;
    this.lease = lease;
    this.#tell = tell;
    this.#everyMs = Math.min(LONGEST_GAP_MS, lease.ms / 5);
    this.#renewAt(this.validUntil - lease.ms + this.#everyMs);
  }

  get validUntil(): number {
    return this.lease.validUntil[0] as number;
  }

  get isClosed(): boolean {
    return this.lease.closed[0] === 1;
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #renewAt(at: number): void {
    this.#timer = setTimeout(() => void this.#renew(), Math.max(0, at - now()));
  }

  async #renew(): Promise<void> {
    if (this.isClosed) return;
    // Redis counts from some later moment, so by this clock the lease never seems longer than it is.
    const sentAt = now();
    const news = await this.#ledger.attempts.renew(this.lease).catch(() => undefined);
    if (!this.#timer) return;
    if (!news) return this.#renewAt(now() + RETRY_MS);
    const isWanted =
      news !== 'gone' && news.keep === undefined && (news.state === 'running' || news.state === 'pending');
    this.unwantedSince = isWanted ? NEVER : Math.min(this.unwantedSince, sentAt);
    if (!isWanted) this.#tell(news);
    if (news === 'gone') return;
    this.lease.validUntil[0] = sentAt + this.lease.ms;
    this.#renewAt(sentAt + this.#everyMs);
  }
}
