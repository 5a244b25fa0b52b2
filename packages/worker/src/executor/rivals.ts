import type { Ledger, Slot, SlotOwner } from '@spotbatch/ledger';

const LOOK_EVERY_MS = 100;
const STALE_MS = 300;
const DEPTH = 32;

/** Whether other jobs are waiting for this worker's seats. Nothing waits for the answer: it is the latest one known. */
export class Rivals {
  readonly #ledger: Ledger;
  readonly #tasks: string[];
  #waiting: Slot[] = [];
  #seenAt = Number.NEGATIVE_INFINITY;
  #looking = false;

  constructor(ledger: Ledger, tasks: string[]) {
    this.#ledger = ledger;
    this.#tasks = tasks;
  }

  /** With no recent look the answer is yes. Attempts then end so seldom that going through the queue costs nothing. */
  existFor(job: SlotOwner, at: number): boolean {
    const age = at - this.#seenAt;
    if (age > LOOK_EVERY_MS && !this.#looking) void this.#look(at);
    return (
      age > STALE_MS ||
      this.#waiting.some(
        ({ owner }) => owner.priority >= job.priority && (owner.id !== job.id || owner.team !== job.team),
      )
    );
  }

  async #look(at: number): Promise<void> {
    this.#looking = true;
    try {
      this.#waiting = (await Promise.all(this.#tasks.map((task) => this.#ledger.slots.peek(task, DEPTH)))).flat();
      this.#seenAt = at;
    } catch {
      // The answer goes stale, which is the safe side.
    }
    this.#looking = false;
  }
}
