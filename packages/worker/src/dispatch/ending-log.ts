import type { Logger } from '@spotbatch/runtime';
import type { EndedAttempt } from './live-attempt.ts';

const MOST_A_SECOND = 200;

/**
 * Logs the attempts that did not succeed. When thousands fail each second, their lines would cost more than their work
 * and bury all else, so the excess is only counted. The ledger has every one of them.
 */
export class EndingLog {
  readonly #log: Logger;
  #count = 0;

  constructor(log: Logger) {
    this.#log = log;
  }

  add({ ending, description, job }: EndedAttempt): void {
    if (ending.outcome === 'succeeded') return;
    if (this.#count++ === 0) setTimeout(() => this.#endSecond(), 1000).unref();
    if (this.#count > MOST_A_SECOND) return;
    const { team, id } = job.description;
    const fields = {
      team,
      job: id,
      task: job.task.name,
      unit: description.index,
      attempt: description.attempt,
      error: ending.error,
    };
    if (ending.outcome === 'failed') this.#log.warn(fields, 'attempt failed');
    else this.#log.info(fields, 'attempt interrupted');
  }

  #endSecond(): void {
    const attempts = this.#count - MOST_A_SECOND;
    if (attempts > 0) this.#log.warn({ attempts }, 'more attempts failed or were interrupted than are logged');
    this.#count = 0;
  }
}
