import { EventEmitter } from 'node:events';
import { type JobRef, type Ledger, pathOf } from '@spotbatch/ledger';
import { hasEnded, type JobStatus } from '@spotbatch/protocol';
import { readJobStatus } from '@spotbatch/workflows';

/** Messages from Redis can be lost, so a waiting request also looks for itself this often. */
const LOOK_EVERY_MS = 2000;

/** Holds requests for a job's status until the job has ended. */
export class EndWatch {
  readonly #ledger: Ledger;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #closed = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  changed(job: JobRef): void {
    this.#changes.emit(pathOf(job));
  }

  async statusOnceEnded(job: JobRef, waitMs: number, isAbandoned: () => boolean): Promise<JobStatus> {
    const deadline = performance.now() + waitMs;
    let wake = () => {};
    let timer: NodeJS.Timeout | undefined;
    const listener = () => wake();
    this.#changes.on(pathOf(job), listener);
    try {
      for (;;) {
        // Armed before the read, so that an end between the two is not missed.
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        const status = await readJobStatus(this.#ledger, job);
        const left = deadline - performance.now();
        if (hasEnded(status.state) || left <= 0 || this.#closed || isAbandoned()) return status;
        timer = setTimeout(listener, Math.min(left, LOOK_EVERY_MS));
        await woken;
        clearTimeout(timer);
      }
    } finally {
      this.#changes.off(pathOf(job), listener);
    }
  }

  /** Answers every waiting request now. */
  close(): void {
    this.#closed = true;
    for (const name of this.#changes.eventNames()) this.#changes.emit(name);
  }
}
