import type { Logger } from '@spotbatch/runtime';
import { NEVER, now } from '../clock.ts';
import type { Dispatcher } from './dispatcher.ts';

/** A worker's leaving. It can be ordered several times, say by a notice and then a signal, and the first deadline holds. */
export class Drain {
  /** Resolves with the time that remains for signing off. */
  readonly finished: Promise<number>;
  readonly #dispatcher: Dispatcher;
  readonly #log: Logger;
  #finish!: (leftMs: number) => void;
  #deadline = NEVER;

  constructor(dispatcher: Dispatcher, log: Logger) {
    this.#dispatcher = dispatcher;
    this.#log = log;
    this.finished = new Promise((resolve) => {
      this.#finish = resolve;
    });
  }

  get hasBegun(): boolean {
    return this.#deadline !== NEVER;
  }

  /** `isShutdown` says that the worker was signalled, as its programs then may have been. */
  order(why: string, withinMs: number, isShutdown = false): void {
    if (now() + withinMs < this.#deadline) {
      this.#deadline = now() + withinMs;
      this.#log.info({ reason: why, withinMs: Math.round(withinMs) }, 'draining');
    } else if (!isShutdown) return;
    // The last moments are for signing off, and for the process to exit.
    const reserve = Math.min(500, (this.#deadline - now()) / 10);
    void this.#dispatcher.drain(why, this.#deadline - reserve, isShutdown).then(() => this.#finish(reserve / 2));
  }
}
