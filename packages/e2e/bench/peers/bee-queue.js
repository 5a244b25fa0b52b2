// As bee-queue's README advises: saveAll, removal on success, and no events or job cache.
import Queue from 'bee-queue';

const open = (url, isWorker) =>
  new Queue('bench', {
    redis: { url },
    isWorker,
    getEvents: false,
    sendEvents: false,
    storeJobs: false,
    removeOnSuccess: true,
  }).ready();

export async function openProducer(url, { retries }) {
  const queue = await open(url, false);
  const job = (item) => (retries > 0 ? queue.createJob(item).retries(retries) : queue.createJob(item));
  return { add: (items) => queue.saveAll(items.map(job)), close: () => queue.close() };
}

export async function startWorker(url, { concurrency, run, onSuccess }) {
  const queue = await open(url, true);
  // `retries` counts down, so it is 0 on the second attempt.
  queue.on('succeeded', onSuccess).process(concurrency, (job) => run(job.data, job.options.retries !== 0));
}
