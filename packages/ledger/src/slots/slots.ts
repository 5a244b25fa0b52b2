import { Queue } from 'bullmq';
import { KEYS } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import { parseSlot, queueName, type Slot, type SlotOwner, slotId } from './slot.ts';

const MOST_OPEN_QUEUES = 1000;
/** BullMQ serves low numbers first, and those with no priority before all, so every slot gets one. */
const NEUTRAL_PRIORITY = 1001;

/** BullMQ's own start-up checks fail for good if Redis is away at that moment, and the connection has made them. */
export const queueOptions = (connection: Connection) => ({
  connection: connection.client,
  prefix: KEYS.slotsPrefix,
  skipVersionCheck: true,
  skipWaitingForReady: true,
});

/** The sending side of the tasks' queues. */
export class Slots {
  readonly #connection: Connection;
  readonly #queues = new Map<string, Queue>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async enqueue(owner: SlotOwner, offers: string[]): Promise<void> {
    const options = { priority: NEUTRAL_PRIORITY - owner.priority, removeOnComplete: true, removeOnFail: true };
    await Promise.all(
      offers.map((offer) => this.#queue(owner.task).add('slot', {}, { ...options, jobId: slotId(owner, offer) })),
    );
  }

  /** Those of the offers whose slots no longer wait in the queue: deleted, never enqueued, or taken and not used. */
  async findVanished(owner: SlotOwner, offers: string[]): Promise<string[]> {
    const states = await Promise.all(offers.map((offer) => this.#queue(owner.task).getJobState(slotId(owner, offer))));
    return offers.filter((_, at) => states[at] !== 'prioritized');
  }

  async withdraw(owner: SlotOwner, offers: string[]): Promise<void> {
    await Promise.all(offers.map((offer) => this.#queue(owner.task).remove(slotId(owner, offer))));
  }

  /** Empties the queue's log of events, which names jobs and which nothing here reads. */
  async forgetEvents(task: string): Promise<void> {
    await this.#queue(task).trimEvents(0);
  }

  /** The slots at the head of a task's queue. */
  async peek(task: string, most: number): Promise<Slot[]> {
    const ids = await this.#queue(task).getRanges(['prioritized'], 0, most - 1, true);
    return ids.map((id) => parseSlot(task, id));
  }

  #queue(task: string): Queue {
    let queue = this.#queues.get(task);
    if (queue) return queue;
    if (this.#queues.size >= MOST_OPEN_QUEUES) {
      for (const open of this.#queues.values()) open.close().catch(() => {});
      this.#queues.clear();
    }
    queue = new Queue(queueName(task), { ...queueOptions(this.#connection), streams: { events: { maxLen: 100 } } });
    // These are the shared connection's errors, which it logs itself.
    queue.on('error', () => {});
    this.#queues.set(task, queue);
    return queue;
  }
}
