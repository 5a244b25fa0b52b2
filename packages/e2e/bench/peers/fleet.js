import assert from 'node:assert/strict';
import { join } from 'node:path';
import { startProcess, until } from '@spotbatch/testbed';
import { machineTime, WORK } from '../work.js';

const BATCH = 1000;

export const PEERS = { BullMQ: 'bullmq', 'bee-queue': 'bee-queue', GroupMQ: 'groupmq' };

export async function inBatches(list, add, size = BATCH) {
  for (let from = 0; from < list.length; from += size) await add(list.slice(from, from + size));
}

/** A peer's producer in this process, and its workers in others, with the width divided between them. */
export async function startPeer(bench, peer, url, { work = 'empty', width = 1, workers = 1 }) {
  const { openProducer } = await import(`./${peer}.js`);
  const { wantsResults = false, failures } = WORK[work];
  const producer = await openProducer(url, { width, wantsResults, retries: failures ? 1 : 0 });
  bench.defer(() => producer.close());
  const args = [join(import.meta.dirname, 'worker.js'), peer, url, work, String(width / workers)];
  const fleet = Array.from({ length: workers }, () => startProcess(process.execPath, args));
  for (const worker of fleet) bench.defer(worker.kill);
  for (const worker of fleet) await worker.printed(/"successes".*\n/);

  function count() {
    const reports = fleet.map(({ stdout }) => JSON.parse(stdout.slice(-400).split('\n').at(-2)));
    const sum = (field) => reports.reduce((total, report) => total + report[field], 0);
    const lastAttemptAt = Math.max(...reports.map((report) => report.lastAttemptAt));
    return { attempts: sum('attempts'), successes: sum('successes'), lastAttemptAt };
  }

  /**
   * Milliseconds from calling `submit` until the last of `jobs` began its last attempt. Storing that outcome and telling
   * the submitter are left out, in the peer's favour: spotbatch is timed until its `wait` returns.
   */
  async function time(jobs, submit) {
    const before = count();
    const began = machineTime();
    await submit();
    const isOver = () => count().successes - before.successes >= jobs || fleet.some((worker) => !worker.alive);
    await until(isOver, { timeoutMs: 600_000, intervalMs: 100, what: `${peer} to finish` });
    const after = count();
    const seen = { successes: after.successes - before.successes, attempts: after.attempts - before.attempts };
    assert.deepEqual(seen, { successes: jobs, attempts: jobs + (failures?.(jobs) ?? 0) });
    return after.lastAttemptAt - began;
  }
  return { producer, time };
}
