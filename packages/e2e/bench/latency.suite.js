import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProcess, until } from '@spotbatch/testbed';
import { deploy, finish, millisecondsOf, runJob, shareRedis } from './deployment.js';
import { median } from './harness/row.js';
import { machineTime } from './work.js';

async function medianOf(times, measure) {
  const figures = [];
  while (figures.length < times) figures.push(await measure());
  return median(figures);
}

async function firstAttempt(bench) {
  const { client } = await deploy(bench, await bench.emptyRedis());
  return medianOf(bench.scaled(100), async () => {
    // Lets the fleet fall idle again.
    await sleep(50);
    const began = machineTime();
    const job = await runJob(client, { task: 'clock' });
    return (await client.unit(job, 0)).result - began;
  });
}

async function smallBehindLarge(bench) {
  const { client } = await deploy(bench, await bench.emptyRedis(), { width: 20 });
  const large = await client.submit({ task: 'fiveMs', completions: 1_000_000, width: 20 });
  await until(async () => (await client.get(large)).running === 20);
  return medianOf(bench.scaled(5), async () => {
    // At a random moment, so that the samples do not fall in step with the workers' time slices.
    await sleep(500 + 500 * Math.random());
    const began = Date.now();
    const small = await client.submit({ task: 'fiveMs', completions: 10, width: 10 });
    return Date.parse((await finish(client, small)).startedAt) - began;
  });
}

const timeToExit = (bench, launch) =>
  medianOf(bench.scaled(10), () => millisecondsOf(async () => assert.equal((await launch().exited).code, 0)));

function commandRow(name, work, argsFor) {
  async function spotbatch(bench) {
    const { system, client } = await deploy(bench, await bench.emptyRedis());
    const job = await runJob(client, { task: 'empty' });
    return timeToExit(bench, () => system.launch(argsFor(job)));
  }
  const bareNode = (bench) => timeToExit(bench, () => startProcess(process.execPath, ['-e', '0']));
  const target = { atMost: 150, difference: true };
  return { name, work, unit: 'ms', contestants: { spotbatch, 'bare node': bareNode }, target };
}

export default {
  setUp: shareRedis,
  rows: [
    {
      name: 'first-attempt',
      work: 'Submit to first attempt, idle fleet',
      unit: 'ms',
      contestants: { spotbatch: firstAttempt },
      target: { atMost: 10 },
    },
    {
      name: 'fair-start',
      work: 'Submit to start of 10 units, while a million units of 5 ms of the same task fill the fleet',
      unit: 'ms',
      contestants: { spotbatch: smallBehindLarge },
      target: { atMost: 1000 },
    },
    commandRow('cli-status', 'spotbatch status', (job) => ['status', job.id]),
    commandRow('cli-help', 'spotbatch --help', () => ['--help']),
  ],
};
