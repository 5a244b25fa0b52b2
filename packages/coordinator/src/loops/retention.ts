import { type Ledger, pathOf, type StoredJob } from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';

const MOST_QUEUED = 1000;

/** Deletes jobs whose retention has ended, apart from the sweep, which must not wait for it. */
export class Retention {
  readonly #ledger: Ledger;
  readonly #log: Logger;
  readonly #expired = new Map<string, StoredJob>();

  constructor(ledger: Ledger, log: Logger) {
    this.#ledger = ledger;
    this.#log = log;
  }

  /** What does not fit, or fails, is brought again by the sweep. */
  add(job: StoredJob): void {
    if (this.#expired.size < MOST_QUEUED) this.#expired.set(pathOf(job), job);
  }

  async pass(): Promise<{ deleted: number; more: boolean }> {
    const [path, job] = this.#expired.entries().next().value ?? [];
    if (!path || !job) return { deleted: 0, more: false };
    const gone = await this.#ledger.upkeep.purge(job, async () => true).finally(() => this.#expired.delete(path));
    if (gone) this.#log.info({ team: job.team, job: job.id }, 'deleted a job at the end of its retention');
    return { deleted: Number(gone), more: this.#expired.size > 0 };
  }
}
