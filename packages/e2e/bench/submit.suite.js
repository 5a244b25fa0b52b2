import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deploy, millisecondsOf, runJob, shareRedis } from './deployment.js';
import { inBatches, PEERS, startPeer } from './peers/fleet.js';
import { itemsFor } from './work.js';

/** Not `maxRSS`, which a process inherits from its parent: that would be the benchmark's own size. */
const PRINT_MEMORY = `import { readFileSync } from 'node:fs';
  process.on('exit', () => console.error(readFileSync('/proc/self/status', 'utf8')));`;

async function submitByCount(bench) {
  const { client } = await deploy(bench, await bench.emptyRedis(), { workers: 0 });
  await client.list();
  const completions = bench.scaled(10_000_000);
  const ms = await millisecondsOf(() => client.submit({ task: 'empty', completions, width: 20 }));
  return { ms, bytes: (await bench.usedMemory()) / completions };
}

async function bytesAfterRunning(bench) {
  const { client } = await deploy(bench, await bench.emptyRedis());
  const completions = bench.scaled(1_000_000);
  await runJob(client, { task: 'empty', completions, width: 20 });
  return (await bench.usedMemory()) / completions;
}

async function addBulk(bench, items) {
  const { producer } = await startPeer(bench, PEERS.BullMQ, await bench.emptyRedis(), { workers: 0 });
  const ms = await millisecondsOf(() => inBatches(items, producer.add));
  assert.equal(await producer.waiting(), items.length);
  return (items.length / ms) * 1000;
}

async function bytesInBullMq(bench) {
  const items = itemsFor('empty', bench.scaled(100_000));
  await addBulk(bench, items);
  return (await bench.usedMemory()) / items.length;
}

const csvRows = (bench) =>
  Array.from({ length: bench.scaled(1_000_000) }, (_, n) => ({ id: `${n}`, path: `photos/${n}.jpg`, size: '256' }));

/** The whole command is timed: starting, reading and parsing too. BullMQ is handed its items ready made. */
async function submitCsv(bench) {
  const { system } = await deploy(bench, await bench.emptyRedis(), { workers: 0 });
  const lines = csvRows(bench).map((row) => Object.values(row).join());
  writeFileSync(join(system.dir, 'items.csv'), `id,path,size\n${lines.join('\n')}\n`);
  writeFileSync(join(system.dir, 'job.yaml'), 'task: empty\nwidth: 20\n');
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRINT_MEMORY)}` };
  const began = performance.now();
  const { code, stdout, stderr } = await system.command(['submit', 'job.yaml', '--items', 'items.csv', '--json'], {
    env,
  });
  const ms = performance.now() - began;
  assert.equal(code, 0, stderr);
  assert.equal(JSON.parse(stdout).completions, lines.length);
  return { rate: (lines.length / ms) * 1000, mebibytes: /VmHWM:\s*(\d+)/.exec(stderr)[1] / 1024 };
}

export default {
  setUp: shareRedis,
  rows: [
    {
      name: 'count-time',
      work: 'Submitting 10,000,000 units by count',
      unit: 'ms',
      contestants: { spotbatch: async (bench) => (await submitByCount(bench)).ms },
      target: { atMost: 100 },
    },
    {
      name: 'count-memory',
      work: 'Redis memory for 10,000,000 waiting units (BullMQ: 100,000)',
      unit: 'bytes a unit',
      contestants: {
        spotbatch: async (bench) => (await submitByCount(bench)).bytes,
        BullMQ: bytesInBullMq,
      },
      target: { atMost: 2, absolute: true },
    },
    {
      name: 'finished-memory',
      work: 'Redis memory for 1,000,000 units that have run',
      unit: 'bytes a unit',
      contestants: { spotbatch: bytesAfterRunning },
      target: { atMost: 2 },
    },
    {
      name: 'csv-rate',
      work: 'Submitting 1,000,000 items from a CSV file',
      unit: 'items/s',
      contestants: {
        spotbatch: async (bench) => (await submitCsv(bench)).rate,
        'BullMQ addBulk': (bench) => addBulk(bench, csvRows(bench)),
      },
      target: { atLeast: 5 },
    },
    {
      name: 'csv-memory',
      work: "The command's peak memory for that file",
      unit: 'MiB',
      contestants: { spotbatch: async (bench) => (await submitCsv(bench)).mebibytes },
      target: { atMost: 250 },
    },
  ],
};
