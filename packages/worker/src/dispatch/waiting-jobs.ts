import type { Ledger, Slot, SlotOwner } from '@spotbatch/ledger';
import { now } from '../clock.ts';

const LOOK_EVERY_MS = 100;
const STALE_MS = 300;
const DEPTH = 32;

/** The jobs at the head of this worker's queues, to which a job on a full worker must give up its seats in turn. */
export class WaitingJobs {
  readonly #ledger: Ledger;
  readonly #tasks: () => string[];
  /** Undefined if the latest look failed. */
  #waiting: Slot[] | undefined;
  #seenAt = Number.NEGATIVE_INFINITY;
  #looking: Promise<void> | undefined;

  constructor(ledger: Ledger, tasks: () => string[]) {
    this.#ledger = ledger;
    this.#tasks = tasks;
  }

  /** Looks again if that is due. Short attempts go by the last look meanwhile; only a stale one gives a promise to await. */
  refresh(at: number): Promise<void> | undefined {
    if (at - this.#seenAt > LOOK_EVERY_MS) this.#looking ??= this.#look();
    return at - this.#seenAt > STALE_MS ? this.#looking : undefined;
  }

  /** Whether another job waits whose turn would come before this one's. In doubt it does, which costs only a little time. */
  hasOneBefore(job: SlotOwner): boolean {
    const isBefore = ({ owner }: Slot) =>
      owner.priority >= job.priority && (owner.id !== job.id || owner.team !== job.team);
    return this.#waiting?.some(isBefore) ?? true;
  }

  async #look(): Promise<void> {
    const heads = Promise.all(this.#tasks().map((task) => this.#ledger.workers.peekSlots(task, DEPTH)));
    this.#waiting = (await heads.catch(() => undefined))?.flat();
    this.#seenAt = now();
    this.#looking = undefined;
  }
}
