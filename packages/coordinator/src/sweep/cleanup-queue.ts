import { pathOf, type StoredJob } from '@spotbatch/ledger';
import { messageOf } from '@spotbatch/protocol';
import type { Logger } from '@spotbatch/runtime';

const MOST_QUEUED = 1000;
const AT_ONCE = 8;
const REST_AFTER_FAILURE_MS = 30_000;

/** Slow work on jobs, done apart from the sweep, which must not wait. The sweep adds a job again until its work is done. */
export class CleanupQueue {
  readonly #work: (job: StoredJob) => Promise<unknown>;
  readonly #log: Logger;
  readonly #queued = new Map<string, StoredJob>();
  /** Jobs whose work is under way, or has failed lately. */
  readonly #busy = new Set<string>();
  #running = 0;

  constructor(work: (job: StoredJob) => Promise<unknown>, log: Logger) {
    this.#work = work;
    this.#log = log;
  }

  add(job: StoredJob): void {
    const path = pathOf(job);
    if (this.#queued.size < MOST_QUEUED && !this.#busy.has(path)) this.#queued.set(path, job);
    if (this.#running < AT_ONCE) void this.#runQueued();
  }

  async #runQueued(): Promise<void> {
    this.#running++;
    for (const [path, job] of this.#queued) {
      this.#queued.delete(path);
      this.#busy.add(path);
      try {
        await this.#work(job);
        this.#busy.delete(path);
      } catch (error) {
        this.#log.warn({ team: job.team, job: job.id, reason: messageOf(error) }, 'cannot clean up after a job yet');
        setTimeout(() => this.#busy.delete(path), REST_AFTER_FAILURE_MS).unref();
      }
    }
    this.#running--;
  }
}
