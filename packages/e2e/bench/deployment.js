import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { System } from '@spotbatch/e2e';
import { startRedis } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import pidusage from 'pidusage';
import { WORK } from './work.js';

const TASKS = join(import.meta.dirname, 'tasks.js');

/** A suite's `setUp`: one Redis for every contestant. `emptyRedis()` clears it for a sample, and gives its URL. */
export async function shareRedis(bench) {
  const server = await startRedis();
  const redis = new Redis(server.url);
  bench.defer(server.kill);
  bench.defer(() => redis.disconnect());
  return {
    redisPid: server.pid,
    emptyRedis: () => redis.flushall().then(() => server.url),
    /** Of keys alone: the server's total rises and falls with its clients' buffers, by more than a job takes. */
    async usedMemory() {
      const sizes = await Promise.all((await redis.keys('*')).map((key) => redis.memory('USAGE', key, 'SAMPLES', 0)));
      return sizes.reduce((sum, size) => sum + size, 0);
    },
  };
}

/** A coordinator and workers with default settings, the width divided between the workers. */
export async function deploy(bench, url, { width = 20, workers = 1 } = {}) {
  const system = new System({ SPOTBATCH_REDIS_URL: url });
  bench.defer(() => system.stop());
  const starting = Array.from({ length: workers }, () => system.worker(TASKS, width / workers));
  const [coordinator, ...fleet] = await Promise.all([system.coordinator(), ...starting]);
  return { system, coordinator, fleet, client: coordinator.client };
}

/** Waits for a job, and checks its counts. */
export async function finish(client, job) {
  const status = await client.wait(job);
  const { state, succeeded, failedAttempts, losses, completions } = status;
  const failures = WORK[status.task]?.failures?.(completions) ?? 0;
  assert.deepEqual(
    { state, succeeded, failedAttempts, losses },
    { state: 'finished', succeeded: completions, failedAttempts: failures, losses: 0 },
  );
  return status;
}

export const runJob = async (client, spec) => finish(client, await client.submit(spec));

export async function millisecondsOf(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** The percentage of a core that these processes use together. CPU time is counted in steps of 10 ms. */
export async function idleShare(bench, pids, watchMs = 20_000) {
  await sleep(bench.scaled(5000));
  const before = await pidusage(pids);
  await sleep(bench.scaled(watchMs));
  const after = await pidusage(pids);
  pidusage.clear();
  const shareOf = (pid) => (after[pid].ctime - before[pid].ctime) / (after[pid].timestamp - before[pid].timestamp);
  return 100 * pids.reduce((sum, pid) => sum + shareOf(pid), 0);
}
