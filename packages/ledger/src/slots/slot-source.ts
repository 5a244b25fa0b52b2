import { randomUUID } from 'node:crypto';
import { Worker } from 'bullmq';
import type { Connection } from '../redis/connection.ts';
import { parseSlot, queueName, type Slot } from './slot.ts';
import { queueOptions } from './slots.ts';

const ignore = () => {};

/** The receiving side of one task's queue. */
export class SlotSource {
  readonly task: string;
  readonly #worker: Worker;
  readonly #token = randomUUID();

  constructor(connection: Connection, task: string) {
    this.task = task;
    this.#worker = new Worker(queueName(task), null, {
      ...queueOptions(connection),
      autorun: false,
      // In seconds. It bounds the delay when another worker took the queue's wake-up signal and then stalled.
      drainDelay: 2,
      // The sweep replaces the slot of a worker that died holding it, so BullMQ need only throw the old one away.
      lockDuration: 10_000,
      stalledInterval: 10_000,
      maxStalledCount: 0,
    }).on('error', ignore);
    this.#worker.startStalledCheckTimer().catch(ignore);
  }

  /** Takes the first slot, if there is one. With `wait`, an empty queue is watched for a few seconds. */
  async take(wait: boolean): Promise<Slot | undefined> {
    const job = await this.#worker.getNextJob(this.#token, { block: wait });
    if (!job?.id) return undefined;
    // From here on the ledger's offer and lease stand for the slot. Its removal queues up behind the caller's claim.
    setImmediate(() => job.moveToCompleted(null, this.#token, false).catch(ignore));
    return parseSlot(this.task, job.id);
  }

  close(): void {
    this.#worker.close(true).catch(ignore);
  }
}
