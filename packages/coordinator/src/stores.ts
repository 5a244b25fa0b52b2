import { type JobAddress, openStore, type Store } from '@spotbatch/checkpoint';
import type { StoredJob } from '@spotbatch/ledger';

export const addressOf = (job: StoredJob): JobAddress => ({
  team: job.team,
  job: job.id,
  incarnation: String(job.incarnation),
});

/** Finds the store that holds a job's checkpoints. */
export class Stores {
  /** The store of this coordinator's own setting. */
  readonly own: Store | undefined;
  readonly #opened = new Map<string, Store>();

  constructor(url: string | undefined) {
    this.own = url ? openStore(url) : undefined;
  }

  /**
   * Undefined if the job has never used checkpoints. The address that its workers reported is the one that counts, so
   * that nothing is left behind if the setting is missing here, or has changed since. Only a directory can be mounted
   * at another path on this machine, so there the setting wins.
   */
  of({ store: url }: StoredJob): Store | undefined {
    if (!url) return undefined;
    if (this.own && (this.own.url === url || (url.startsWith('file:') && this.own.url.startsWith('file:'))))
      return this.own;
    const store = this.#opened.get(url) ?? openStore(url);
    this.#opened.set(url, store);
    return store;
  }
}
