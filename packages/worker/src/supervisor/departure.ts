import type { Logger } from '@spotbatch/runtime';
import { NEVER, now } from '../clock.ts';
import type { Crew } from './crew.ts';

/** What is left after the drain: whether a last save failed to land, and the time that remains for signing off. */
export interface Drained {
  hasLostWork: boolean;
  leftMs: number;
}

/** A worker's leaving. It can be ordered several times, say by a notice and then a signal, and the first deadline holds. */
export class Departure {
  readonly drained: Promise<Drained>;
  readonly #crew: Crew;
  readonly #log: Logger;
  #finish!: (drained: Drained) => void;
  #deadline = NEVER;

  constructor(crew: Crew, log: Logger) {
    this.#crew = crew;
    this.#log = log;
    this.drained = new Promise((resolve) => {
      this.#finish = resolve;
    });
  }

  get hasBegun(): boolean {
    return this.#deadline !== NEVER;
  }

  order(why: string, withinMs: number): void {
    if (now() + withinMs >= this.#deadline) return;
    this.#deadline = now() + withinMs;
    this.#log.info({ reason: why, withinMs: Math.round(withinMs) }, 'draining');
    // The last moments are for signing off, and for the process to exit.
    const reserve = Math.min(500, withinMs / 10);
    void this.#crew
      .drain(why, this.#deadline - reserve)
      .then((hasLostWork) => this.#finish({ hasLostWork, leftMs: reserve / 2 }));
  }
}
