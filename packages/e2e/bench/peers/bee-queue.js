// As bee-queue's README advises: saveAll, removal on success, and no job cache. Events are its only way to hand over
// a result, so they are on where results are wanted, and otherwise off.
import Queue from 'bee-queue';

const open = (url, isWorker, wantsResults) =>
  new Queue('bench', {
    redis: { url },
    isWorker,
    getEvents: wantsResults && !isWorker,
    sendEvents: wantsResults && isWorker,
    storeJobs: false,
    removeOnSuccess: true,
  }).ready();

export async function openProducer(url, { retries, wantsResults }) {
  const queue = await open(url, false, wantsResults);
  const job = (item) => (retries > 0 ? queue.createJob(item).retries(retries) : queue.createJob(item));
  return { add: (items) => queue.saveAll(items.map(job)), close: () => queue.close() };
}

export async function startWorker(url, { concurrency, run, onSuccess, wantsResults }) {
  const queue = await open(url, true, wantsResults);
  // `retries` counts down, so it is 0 on the second attempt.
  queue.on('succeeded', onSuccess).process(concurrency, (job) => run(job.data, job.options.retries !== 0));
}
