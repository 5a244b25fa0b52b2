// As BullMQ's guide advises: bulk adds, removal on completion unless results are wanted, and no QueueEvents listener.
// Auto-pipelining made it slower, as it did GroupMQ.
import { FlowProducer, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';

const QUEUE = 'bench';
const connect = (url) => new Redis(url, { maxRetriesPerRequest: null });

export async function openProducer(url, { retries, wantsResults }) {
  const connection = connect(url);
  const opts = { removeOnComplete: !wantsResults, attempts: 1 + retries };
  const queue = new Queue(QUEUE, { connection });
  const flows = new FlowProducer({ connection });
  await Promise.all([queue.waitUntilReady(), flows.waitUntilReady()]);
  const job = (data) => ({ name: 'unit', queueName: QUEUE, data, opts });
  return {
    add: (items) => queue.addBulk(items.map(job)),
    /** A parent for each list, which runs when its children have. */
    addFlows: (lists) => flows.addBulk(lists.map((items) => ({ ...job({}), children: items.map(job) }))),
    waiting: () => queue.getWaitingCount(),
    async close() {
      await Promise.all([queue.close(), flows.close()]);
      connection.disconnect();
    },
  };
}

export async function startWorker(url, { concurrency, run, onSuccess }) {
  const handle = (job) => run(job.data, job.attemptsMade === 0);
  await new Worker(QUEUE, handle, { connection: connect(url), concurrency })
    .on('completed', onSuccess)
    .waitUntilReady();
}
