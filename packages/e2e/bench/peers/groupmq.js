// As GroupMQ's docs advise: batched adds, and no completed jobs kept unless results are wanted. A group runs one job at a
// time, so there is a group for each place in the width, which also lets one call complete a job and reserve the
// group's next.
import { Queue, Worker } from 'groupmq';
import { Redis } from 'ioredis';

function open(url, wantsResults, options) {
  const redis = new Redis(url, { maxRetriesPerRequest: null });
  return new Queue({ redis, namespace: 'bench', keepCompleted: wantsResults ? 1e9 : 0, ...options });
}

export async function openProducer(url, { retries, width, wantsResults }) {
  const queue = open(url, wantsResults, {
    maxAttempts: 1 + retries,
    autoBatch: { size: 1000, maxWaitMs: 1 },
  });
  return {
    add: (items) => Promise.all(items.map((data) => queue.add({ groupId: `group-${data.n % width}`, data }))),
    close: () => queue.close(),
  };
}

export async function startWorker(url, { concurrency, run, onSuccess, wantsResults }) {
  const handler = (job) => run(job.data, job.attempts === 0);
  new Worker({ queue: open(url, wantsResults), concurrency, handler, backoff: () => 0 }).on('completed', onSuccess);
}
