// What a worker with default settings makes of units that compute, and of units that wait.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { treeOf } from '@spotbatch/testbed';
import pidusage from 'pidusage';
import { Piscina } from 'piscina';
import { deploy, millisecondsOf, runJob, shareRedis } from './deployment.js';
import { compute, WAIT_MS } from './work.js';

const CORES = availableParallelism();
/** A worker's default concurrency. */
const SEATS = Math.max(16, CORES);
const WAITING = { width: 200, units: 4000 };

/** Every contestant gets the same amount of arithmetic, which takes about `ms` on this machine. */
function roundsFor(ms) {
  const rounds = 20_000_000;
  compute({ rounds });
  const began = performance.now();
  compute({ rounds });
  return Math.round((rounds * ms) / (performance.now() - began));
}

/** Units a second, after a fifth as many that are not timed. */
async function rateOf(items, run) {
  await run(items.slice(0, Math.ceil(items.length / 5)));
  return (items.length / (await millisecondsOf(() => run(items)))) * 1000;
}

function computing(name, ms, width, target) {
  let rounds;
  const itemsFor = (bench) => {
    rounds ??= roundsFor(ms);
    return Array(bench.scaled((CORES * 10_000) / ms)).fill({ rounds });
  };
  async function spotbatch(bench) {
    const { client } = await deploy(bench, await bench.emptyRedis(), { width: SEATS });
    return rateOf(itemsFor(bench), (items) => runJob(client, { task: 'compute', width, items }));
  }
  function piscina(bench) {
    const pool = new Piscina({
      filename: join(import.meta.dirname, 'work.js'),
      name: 'compute',
      minThreads: CORES,
      maxThreads: CORES,
    });
    bench.defer(() => pool.destroy());
    return rateOf(itemsFor(bench), (items) => Promise.all(items.map((item) => pool.run(item))));
  }
  return {
    name,
    work: `Units that compute for ${ms} ms, width ${width}`,
    unit: 'units/s',
    contestants: { spotbatch, piscina },
    target,
  };
}

/** From a worker that has run nothing yet. */
async function runWaiting(bench) {
  const { client, fleet } = await deploy(bench, await bench.emptyRedis(), WAITING);
  const completions = WAITING.width * bench.scaled(WAITING.units / WAITING.width);
  const ms = await millisecondsOf(() => runJob(client, { task: 'oneSecond', width: WAITING.width, completions }));
  const usages = Object.values(await pidusage(treeOf(fleet[0].pid)));
  pidusage.clear();
  return {
    rate: (completions / ms) * 1000,
    mebibytes: usages.reduce((sum, usage) => sum + (usage?.memory ?? 0), 0) / 2 ** 20,
  };
}

export default {
  setUp: shareRedis,
  rows: [
    computing('computing', 50, SEATS, { atLeast: 0.95 }),
    computing('computing-narrow', 50, CORES, { atLeast: 0.95 }),
    computing('computing-briefly', 2, SEATS),
    {
      name: 'waiting',
      work: '4,000 units that wait 1 s, width 200',
      unit: 'units/s',
      contestants: {
        spotbatch: async (bench) => (await runWaiting(bench)).rate,
        ideal: async () => (WAITING.width / WAIT_MS) * 1000,
      },
      target: { atLeast: 0.98 },
    },
    {
      name: 'waiting-memory',
      work: "Resident memory of all the worker's processes after that",
      unit: 'MiB',
      contestants: { spotbatch: async (bench) => (await runWaiting(bench)).mebibytes },
      target: { atMost: 400 },
    },
  ],
};
