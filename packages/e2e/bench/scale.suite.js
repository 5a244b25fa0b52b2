import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { System } from '@spotbatch/e2e';
import { ask, startProcess, startRedis, until } from '@spotbatch/testbed';
import pidusage from 'pidusage';
import { finish, millisecondsOf, runJob } from './deployment.js';

const TASKS = join(import.meta.dirname, 'scale-tasks.js');
const SCRIPT_TIMES = join(import.meta.dirname, '../../ledger/bench/script-times.js');

/** A deployment with a Redis of its own, so that the server's memory and time are this sample's alone. */
async function deployAlone(bench, workers, concurrency) {
  const redis = await startRedis();
  const system = new System({ SPOTBATCH_REDIS_URL: redis.url });
  bench.defer(redis.kill);
  bench.defer(() => system.stop());
  const starting = Array.from({ length: workers }, () => system.worker(TASKS, concurrency));
  const [coordinator, worker] = await Promise.all([system.coordinator(), ...starting]);
  const info = async (...names) => {
    const text = await ask(redis, 'INFO');
    return names.reduce((sum, name) => sum + Number(new RegExp(`^${name}:(.*)$`, 'm').exec(text)[1]), 0);
  };
  /** What Redis spends while `action` runs. */
  async function costOf(action) {
    const read = async () => [await info('used_cpu_sys', 'used_cpu_user'), await info('used_memory')];
    const before = await read();
    const ms = await millisecondsOf(action);
    const after = await read();
    return { seconds: ms / 1000, cpuMicroseconds: (after[0] - before[0]) * 1e6, bytes: after[1] - before[1] };
  }
  return {
    client: coordinator.client,
    costOf,
    pids: { worker: worker.pid, coordinator: coordinator.pid, Redis: redis.pid },
  };
}

/** Several rows read one run. */
function once(run) {
  let result;
  return (bench) => {
    result ??= run(bench);
    return result;
  };
}

const longJob = (units, width = 20) =>
  once(async (bench) => {
    const { client, pids, costOf } = await deployAlone(bench, 1, width);
    const completions = bench.scaled(units);
    await runJob(client, { task: 'empty', completions: 5000, width });
    const mebibytes = {};
    const watch = setInterval(async () => {
      for (const [name, pid] of Object.entries(pids)) {
        mebibytes[name] = Math.max(mebibytes[name] ?? 0, (await pidusage(pid)).memory / 2 ** 20);
      }
    }, 200);
    const cost = await costOf(() => runJob(client, { task: 'empty', completions, width }));
    clearInterval(watch);
    bench.defer(() => pidusage.clear());
    return { rate: completions / cost.seconds, cpu: cost.cpuMicroseconds / completions, ...mebibytes };
  });
const [tenMillion, oneMillion, oneAtATime] = [longJob(10_000_000), longJob(1_000_000), longJob(100_000, 1)];

const tenfold = (name, work, unit, field, target) => ({
  name,
  work,
  unit,
  contestants: {
    '10,000,000 units': async (bench) => (await tenMillion(bench))[field],
    '1,000,000 units': async (bench) => (await oneMillion(bench))[field],
  },
  target,
});

async function wide(bench) {
  const { client } = await deployAlone(bench, 4, 2500);
  const ms = bench.scaled(300_000);
  const job = await client.submit({ task: 'sleep', completions: 10_000, width: 10_000, params: { ms } });
  await until(async () => (await client.get(job)).running === 10_000);
  const { losses, interruptions } = await client.wait(job);
  return losses + interruptions;
}

async function submitMany(client, count, spec) {
  const [jobs, turns] = [[], Array(count).keys()];
  const submitter = async () => {
    for (const _ of turns) jobs.push(await client.submit(spec));
  };
  await Promise.all(Array.from({ length: 10 }, submitter));
  return jobs;
}

async function successesByJob(client) {
  const counts = new Map();
  for await (const { id, succeeded } of client.jobs({ limit: 500 })) counts.set(id, succeeded);
  return counts;
}

/** Ten times more is wanted than the fleet has seats for. */
async function leastShare(bench) {
  const { client } = await deployAlone(bench, 2, 100);
  await submitMany(client, 1000, { task: 'sleep', completions: 1_000_000, width: 2, params: { ms: 50 } });
  const before = await successesByJob(client);
  await sleep(bench.scaled(60_000));
  const shares = [...(await successesByJob(client))].map(([id, count]) => count - before.get(id));
  return Math.min(...shares) / (shares.reduce((sum, share) => sum + share) / shares.length);
}

async function longestScript() {
  const run = startProcess(process.execPath, [SCRIPT_TIMES]);
  await run.exited;
  return Number((/^Longest: ([\d.]+) ms/m.exec(run.stdout) ?? assert.fail(run.output))[1]);
}

/** The worst case for leases and for the sweep: each running attempt is a job, and so a lease, of its own. */
const leases = once(async (bench) => {
  const { client, costOf } = await deployAlone(bench, 2, 500);
  const { bytes } = await costOf(() => submitMany(client, 1000, { task: 'sleep', params: { ms: 600_000 } }));
  await sleep(5000);
  const { cpuMicroseconds, seconds } = await costOf(() => sleep(bench.scaled(20_000)));
  return { cpu: cpuMicroseconds / seconds / 1000, bytes: bytes / 1000 };
});

const shortJobs = once(async (bench) => {
  const { client, costOf } = await deployAlone(bench, 1, 20);
  const count = bench.scaled(5000);
  const { cpuMicroseconds, bytes } = await costOf(async () => {
    const jobs = await submitMany(client, count, { task: 'empty' });
    await finish(client, jobs.at(-1));
  });
  return { cpu: cpuMicroseconds / count, bytes: bytes / count };
});

const figure = (name, work, unit, measure, target) => ({
  name,
  work,
  unit,
  contestants: { spotbatch: measure },
  target,
});
const cost = (name, work, unit, run, field) => figure(name, work, unit, async (bench) => (await run(bench))[field]);

export default {
  isLong: true,
  rows: [
    tenfold('long-rate', 'Empty units by count, width 20', 'units/s', 'rate', { atLeast: 0.8 }),
    ...['worker', 'coordinator', 'Redis'].map((name) =>
      tenfold(`long-${name.toLowerCase()}`, `Peak memory of the ${name} meanwhile`, 'MiB', name, { atMost: 1.25 }),
    ),
    figure('wide', 'Attempts lost or interrupted, of 10,000 held for 5 minutes', 'attempts', wide, { atMost: 0 }),
    figure('live-jobs', 'The least work done for one of 1,000 live jobs in a minute', 'of the mean', leastShare, {
      atLeast: 0.5,
    }),
    figure('longest-script', 'The longest that a script holds Redis, at the limits', 'ms', longestScript, {
      atMost: 20,
    }),
    cost('cost-unit', "Redis's time for a unit that is settled with nine others", 'µs', oneMillion, 'cpu'),
    cost('cost-lone-unit', "Redis's time for a unit that is settled alone", 'µs', oneAtATime, 'cpu'),
    cost('cost-lease', "Redis's time for a live job with one lease", 'µs a second', leases, 'cpu'),
    cost('cost-lease-memory', "Redis's memory for a live job with one lease", 'bytes', leases, 'bytes'),
    cost('cost-job', "Redis's time for a job of one unit, from submit to end", 'µs', shortJobs, 'cpu'),
    cost('cost-job-memory', "Redis's memory for a retained job of one unit", 'bytes', shortJobs, 'bytes'),
  ],
};
