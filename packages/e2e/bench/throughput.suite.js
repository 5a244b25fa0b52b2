import { join } from 'node:path';
import { startProcess } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { deploy, finish, millisecondsOf, runJob, shareRedis } from './deployment.js';
import { inBatches, PEERS, startPeer } from './peers/fleet.js';
import { itemsFor, WORK } from './work.js';

const UNITS = 100_000;
/** Services live long, so each contestant first works untimed for this long, a share at a time, to connect and compile. */
const WARM_UP = { ms: 3000, share: 0.05 };

/** Units a second. `time(items)` does the work and says how many milliseconds it took. */
async function rateOf(bench, { work, units = UNITS }, time) {
  const warmUntil = performance.now() + bench.scaled(WARM_UP.ms);
  while (performance.now() < warmUntil) await time(itemsFor(work, bench.scaled(units * WARM_UP.share)));
  const items = itemsFor(work, bench.scaled(units));
  return (items.length / (await time(items))) * 1000;
}

const spotbatch =
  (load, connect = (bench) => bench.emptyRedis()) =>
  async (bench) => {
    const { client } = await deploy(bench, await connect(bench), load);
    const retries = WORK[load.work].failures && { retryBudget: UNITS * Math.ceil(bench.scale), backoff: 0 };
    const spec = { task: load.work, width: load.width, ...retries };
    return rateOf(bench, load, (items) => millisecondsOf(() => runJob(client, { ...spec, items })));
  };

const peer = (name, load) => async (bench) => {
  const { producer, time } = await startPeer(bench, name, await bench.emptyRedis(), load);
  return rateOf(bench, load, (items) => time(items.length, () => inBatches(items, producer.add)));
};

function againstPeers(name, work, atLeast, load) {
  const peers = Object.entries(PEERS).map(([title, file]) => [title, peer(file, load)]);
  const contestants = { spotbatch: spotbatch(load), ...Object.fromEntries(peers) };
  return { name, work, unit: 'units/s', contestants, target: atLeast && { atLeast } };
}

async function distantRedis(bench) {
  const proxy = startProcess(process.execPath, [
    join(import.meta.dirname, 'latency-proxy.js'),
    await bench.emptyRedis(),
  ]);
  bench.defer(proxy.kill);
  return (await proxy.printed(/(redis:\S+)\n/))[1];
}

const roundTripFloor = (width) => async (bench) => {
  const redis = new Redis(await distantRedis(bench));
  bench.defer(() => redis.disconnect());
  const pingEach = async (items) => {
    for (const _ of items) await redis.ping();
  };
  return (
    width * (await rateOf(bench, { work: 'empty', units: 2000 }, (items) => millisecondsOf(() => pingEach(items))))
  );
};

const barePool = (load) => (bench) =>
  rateOf(bench, load, (items) => {
    const rest = items.values();
    const lane = async () => {
      for (const item of rest) await WORK[load.work].run(item);
    };
    return millisecondsOf(() => Promise.all(Array.from({ length: load.width }, lane)));
  });

const SMALL_JOBS = { work: 'empty', units: 10_000, width: 20 };
const SMALL_JOB = 10;
const inTens = (items) =>
  Array.from({ length: Math.ceil(items.length / SMALL_JOB) }, (_, at) =>
    items.slice(at * SMALL_JOB, (at + 1) * SMALL_JOB),
  );

async function smallJobs(bench) {
  const { client } = await deploy(bench, await bench.emptyRedis(), SMALL_JOBS);
  return rateOf(bench, SMALL_JOBS, async (all) => {
    const began = Date.now();
    const outcomes = await client.submitAll(inTens(all).map((items) => ({ task: 'empty', width: SMALL_JOB, items })));
    const jobs = outcomes.map(({ job }) => job);
    // The end is when the last job ended, not when a thousand answers have been fetched; nor are the flows' fetched.
    let ended = began;
    for (const job of jobs.reverse()) ended = Math.max(ended, Date.parse((await finish(client, job)).endedAt));
    return ended - began;
  });
}

async function flows(bench) {
  const { producer, time } = await startPeer(bench, PEERS.BullMQ, await bench.emptyRedis(), SMALL_JOBS);
  return rateOf(bench, SMALL_JOBS, (items) => {
    const lists = inTens(items);
    return time(items.length + lists.length, () => inBatches(lists, producer.addFlows, 100));
  });
}

const EMPTY = '100,000 empty units with an item each';
const FIVE_MS = { work: 'fiveMs', units: 20_000, width: 20 };

export default {
  setUp: shareRedis,
  rows: [
    againstPeers('width-20', `${EMPTY}, width 20`, 3, { work: 'empty', width: 20 }),
    againstPeers('width-200', `${EMPTY}, width 200`, 3, { work: 'empty', width: 200 }),
    againstPeers('width-1', `${EMPTY}, width 1`, undefined, { work: 'empty', width: 1 }),
    againstPeers('kilobyte', 'Width 20, 1 KB items and results', 2, { work: 'kilobyte', width: 20 }),
    againstPeers('kilobyte-unread', 'The same, with the peers throwing their results away', 2, {
      work: 'kilobyteUnread',
      width: 20,
    }),
    againstPeers('failing', 'Width 20, a tenth of the units failing once', 2, { work: 'flaky', width: 20 }),
    againstPeers('four-workers', 'Width 20, on 4 worker processes', 2, { work: 'empty', width: 20, workers: 4 }),
    {
      name: 'distant-redis',
      work: 'Width 20, through a proxy that adds 1 ms to Redis',
      unit: 'units/s',
      contestants: {
        spotbatch: spotbatch({ work: 'empty', width: 20 }, distantRedis),
        'one round trip each': roundTripFloor(20),
      },
    },
    {
      name: 'small-jobs',
      work: '1,000 jobs of 10 units, 20 units at once',
      unit: 'units/s',
      contestants: { spotbatch: smallJobs, 'BullMQ flows': flows },
      target: { atLeast: 1 },
    },
    {
      name: 'five-ms',
      work: '20,000 units of 5 ms, width 20',
      unit: 'units/s',
      contestants: { spotbatch: spotbatch(FIVE_MS), 'in-process pool': barePool(FIVE_MS) },
      target: { atLeast: 0.95 },
    },
  ],
};
