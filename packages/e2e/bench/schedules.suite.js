import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '@spotbatch/testbed';
import { deploy, idleShare, shareRedis } from './deployment.js';

const MANY = 10_000;
const TRIGGERS = 200;
/** Three processes each count CPU time in steps of 10 ms, so the watch is long. */
const IDLE_MS = 60_000;
const job = { task: 'empty' };

async function deployWithScheduler(bench) {
  const deployment = await deploy(bench, await bench.emptyRedis());
  return { ...deployment, scheduler: await deployment.system.scheduler() };
}

async function applyMany(client, count, fields) {
  let next = 0;
  const applyRest = async () => {
    while (next < count) await client.schedules.apply({ name: `schedule-${next++}`, job, ...fields });
  };
  await Promise.all(Array.from({ length: 32 }, applyRest));
}

async function finishedRuns(client, count) {
  const all = async () => {
    const runs = [];
    for await (const run of client.jobs({ state: 'finished', limit: 500 })) runs.push(run);
    return runs.length >= count && runs;
  };
  return until(all, { timeoutMs: 300_000, intervalMs: 2000 });
}

const sinceTrigger = (run, field) => Date.parse(run[field]) - Date.parse(run.period.end);

async function latency(bench) {
  const { client } = await deployWithScheduler(bench);
  const count = Math.max(3, bench.scaled(TRIGGERS));
  const first = Math.ceil(Date.now() / 1000) * 1000 + 2000;
  const [startAt, endAt] = [first, first + (count - 1) * 1000].map((time) => new Date(time).toISOString());
  await applyMany(client, 1, { every: '1s', overlap: 'allow', startAt, endAt });
  await sleep(Date.parse(endAt) + 1000 - Date.now());
  const delays = (await finishedRuns(client, count)).map((run) => sinceTrigger(run, 'startedAt')).sort((a, b) => a - b);
  return delays[Math.ceil(0.99 * delays.length) - 1];
}

async function burst(bench) {
  const { client } = await deployWithScheduler(bench);
  const count = bench.scaled(MANY);
  const due = Math.ceil((Date.now() + 2000 + 3 * count) / 1000) * 1000;
  await applyMany(client, count, { every: '1d', startAt: new Date(due).toISOString() });
  assert.ok(Date.now() < due - 500, 'The schedules were not all applied before they were due');
  // Looking for the runs sooner would take time from making them.
  await sleep(due + count - Date.now());
  const runs = await finishedRuns(client, count);
  assert.equal(new Set(runs.map(({ schedule }) => schedule)).size, count);
  return Math.max(...runs.map((run) => sinceTrigger(run, 'createdAt'))) / 1000;
}

async function idle(bench) {
  const { client, coordinator, scheduler } = await deployWithScheduler(bench);
  await applyMany(client, bench.scaled(MANY), { cron: '0 2 * * *', timezone: 'Europe/Berlin', startAt: '2100-01-01' });
  return idleShare(bench, [scheduler.pid, coordinator.pid, bench.redisPid], IDLE_MS);
}

async function idleWithout(bench) {
  const { coordinator } = await deploy(bench, await bench.emptyRedis());
  return idleShare(bench, [coordinator.pid, bench.redisPid], IDLE_MS);
}

const row = (name, work, unit, spotbatch, atMost) => ({
  name,
  work,
  unit,
  contestants: { spotbatch },
  target: { atMost },
});

export default {
  setUp: shareRedis,
  rows: [
    row('trigger-latency', "From a trigger to its run's first attempt, 99th percentile", 'ms', latency, 100),
    row('trigger-burst', '10,000 schedules due in one second, until all have their runs', 's', burst, 10),
    {
      name: 'idle-schedules',
      work: 'Scheduler, coordinator and Redis with 10,000 idle schedules, over the latter two with none',
      unit: '% of a core',
      contestants: { spotbatch: idle, 'no schedules': idleWithout },
      target: { atMost: 1, difference: true },
    },
  ],
};
