// A peer's worker process. It prints its counts ten times a second, so that watching it costs Redis nothing.
import { machineTime, WORK } from '../work.js';

const [peer, url, work, concurrency] = process.argv.slice(2);
const { run, wantsResults = false } = WORK[work];
const counts = { attempts: 0, successes: 0, lastAttemptAt: 0 };

const { startWorker } = await import(`./${peer}.js`);
await startWorker(url, {
  concurrency: Number(concurrency),
  wantsResults,
  run(item, isFirstAttempt) {
    counts.attempts++;
    counts.lastAttemptAt = machineTime();
    return run(item, isFirstAttempt);
  },
  onSuccess: () => counts.successes++,
});
setInterval(() => console.log(JSON.stringify(counts)), 100);
