import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Worker } from 'bullmq';
import { KEYS } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import { parseSlot, queueName, type Slot } from './slot.ts';
import { queueOptions } from './slots.ts';

/** Longer than a wait for a slot takes. */
const STUCK_MS = 3500;

const ignore = () => {};

/** The receiving side of one task's queue. */
export class SlotSource {
  readonly task: string;
  readonly #connection: Connection;
  readonly #token = randomUUID();
  #worker: Worker;
  #isClosed = false;

  constructor(connection: Connection, task: string) {
    this.task = task;
    this.#connection = connection;
    this.#worker = this.#open();
  }

  #open(): Worker {
    const worker = new Worker(queueName(this.task), null, {
      ...queueOptions(this.#connection),
      autorun: false,
      // In seconds. It bounds the delay when another worker took the queue's wake-up signal and then stalled.
      drainDelay: 2,
      // The sweep replaces the slot of a worker that died holding it, so BullMQ need only throw the old one away.
      lockDuration: 10_000,
      stalledInterval: 10_000,
      maxStalledCount: 0,
    }).on('error', ignore);
    worker.startStalledCheckTimer().catch(ignore);
    return worker;
  }

  /** Takes the first slot, if there is one. With `wait`, an empty queue is watched for a few seconds. */
  async take(wait: boolean): Promise<Slot | undefined> {
    const taking = this.#worker.getNextJob(this.#token, { block: wait });
    const job = await (wait ? this.#unlessStuck(taking) : taking);
    if (!job?.id) return undefined;
    // From here on the ledger's offer and lease stand for the slot. Its removal queues up behind the caller's claim.
    setImmediate(() => job.moveToCompleted(null, this.#token, false).catch(ignore));
    return parseSlot(this.task, job.id);
  }

  /** After a cluster's failover, BullMQ can wait for ever to renew its blocking connection. It is then replaced. */
  async #unlessStuck(taking: Promise<Job | undefined>): Promise<Job | undefined> {
    const taken = new AbortController();
    const watch = async () => {
      await sleep(STUCK_MS, undefined, { signal: taken.signal });
      // While Redis itself is away, this waits too, and a new connection would be no better.
      await this.#connection.client.exists(`${KEYS.slotsPrefix}:${queueName(this.task)}:id`);
      await sleep(STUCK_MS, undefined, { signal: taken.signal });
      this.#worker.close(true).catch(ignore);
      if (!this.#isClosed) this.#worker = this.#open();
      return undefined;
    };
    return Promise.race([taking, watch()]).finally(() => taken.abort());
  }

  close(): void {
    this.#isClosed = true;
    this.#worker.close(true).catch(ignore);
  }
}
