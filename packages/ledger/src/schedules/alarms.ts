import { Queue, Worker } from 'bullmq';
import type { Connection } from '../redis/connection.ts';
import { queueOptions } from '../slots/slots.ts';
import { SCHEDULE_KEYS } from './keys.ts';

const prefix = SCHEDULE_KEYS.alarmsPrefix;
const QUEUE = '{alarms}';
const FORGET = { removeOnComplete: true, removeOnFail: true };
const ignore = () => {};

/** The stored name of the repeating BullMQ job that asks for a check of the index. */
const INDEX_CHECK = 'patrol';

export type Alarm = 'wake' | 'check-index';

/** The BullMQ jobs that wake a scheduler. They say nothing of what is due, so one that is lost or doubled does no harm. */
export class Alarms {
  readonly #connection: Connection;
  #opened: Queue | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** All who ask for the same `name` before it rings share one alarm. */
  async set(name: string, inMs = 0): Promise<void> {
    await this.#queue.add('wake', {}, { ...FORGET, jobId: name, delay: inMs });
  }

  async repeatIndexCheck(everyMs: number): Promise<void> {
    await this.#queue.upsertJobScheduler(INDEX_CHECK, { every: everyMs }, { name: INDEX_CHECK, opts: FORGET });
  }

  /** Each alarm reaches one listener. Returns a function that stops listening. */
  listen(listener: (alarm: Alarm) => void): () => void {
    // Unless it checks the version of Redis, BullMQ rounds each wait up to a whole second.
    const connection = this.#connection.openListener();
    const options = { connection, prefix, runRetryDelay: 250, lockDuration: 10_000, stalledInterval: 10_000 };
    const worker = new Worker(QUEUE, async (job) => listener(job.name === 'wake' ? 'wake' : 'check-index'), options).on(
      'error',
      ignore,
    );
    return () => void worker.close(true).catch(ignore);
  }

  get #queue(): Queue {
    this.#opened ??= new Queue(QUEUE, {
      ...queueOptions(this.#connection),
      prefix,
      streams: { events: { maxLen: 100 } },
    }).on('error', ignore);
    return this.#opened;
  }
}
