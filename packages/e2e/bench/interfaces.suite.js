// What users call besides a plain submit, each beside a plainer way to do the same work.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI, System } from '@spotbatch/e2e';
import { Spotbatch } from '@spotbatch/sdk';
import { startRedis, tempDir, until } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { finish, millisecondsOf, runJob } from './deployment.js';
import { itemsFor } from './work.js';

const TASKS = join(import.meta.dirname, 'interface-tasks.js');
const WIDTH = 20;
const PAGE = 1000;
const HOUR_MS = 3_600_000;
/** For each kind of work, how many units its items and results are of. */
const UNITS = { empty: 200_000, kilobyte: 20_000 };
const CHAIN = 100;

async function setUp(bench) {
  const server = await startRedis();
  const redis = new Redis(server.url);
  bench.defer(server.kill);
  bench.defer(() => redis.disconnect());
  const token = randomUUID();
  const store = pathToFileURL(tempDir('store')).href;
  const system = new System({
    SPOTBATCH_REDIS_URL: server.url,
    SPOTBATCH_ADMIN_TOKEN: token,
    SPOTBATCH_CHECKPOINTS: store,
  });
  bench.defer(() => system.stop());
  const [{ client, url }] = await Promise.all([system.coordinator(), system.worker(TASKS, WIDTH), system.scheduler()]);
  const admin = new Spotbatch({ url, token });
  await admin.teams.set('capped', { tasks: ['*'], maxWidth: 1 });
  const capped = new Spotbatch({ url, token, team: 'capped' });

  for (const [id, units] of Object.entries(UNITS)) {
    await runJob(client, { id, task: 'echo', items: itemsFor(id, bench.scaled(units)), width: WIDTH });
    const lines = [];
    for await (const unit of client.results(id)) lines.push(JSON.stringify(unit));
    for (let at = 0; at < lines.length; at += PAGE) await redis.rpush(`floor:${id}`, lines.slice(at, at + PAGE));
  }
  writeFileSync(join(system.dir, 'job.yaml'), `task: unstaffed\nwidth: ${WIDTH}\n`);
  return { system, client, capped, redis };
}

/** Its output is thrown away, so that collecting it is not timed. */
async function runNode({ system }, args) {
  const env = { ...process.env, ...system.env };
  const child = spawn(process.execPath, args, { cwd: system.dir, env, stdio: ['ignore', 'ignore', 'inherit'] });
  assert.deepEqual(await once(child, 'exit'), [0, null]);
}

const timed = (action) => (bench) => millisecondsOf(() => action(bench));
const command = (...args) => timed((bench) => runNode(bench, [CLI, ...args]));
const row = (name, work, contestants) => ({ name, work, unit: 'ms', contestants });

const resultsBySdk = (id) =>
  timed(async ({ client, scaled }) => {
    let count = 0;
    for await (const _ of client.results(id)) count++;
    assert.equal(count, scaled(UNITS[id]));
  });

const resultsFromList = (id) => ({
  'The same lines from a Redis list': timed(async ({ redis, scaled }) => {
    for (let at = 0; at < scaled(UNITS[id]); at += PAGE) {
      for (const line of await redis.lrange(`floor:${id}`, at, at + PAGE - 1)) JSON.parse(line);
    }
  }),
});

function itemsRow(file, textOf) {
  const itemsOf = (bench) => itemsFor('empty', bench.scaled(UNITS.empty));
  return row(`items-${file.split('.')[1]}`, `Submitting 200,000 items from ${file}, start-up included`, {
    spotbatch(bench) {
      writeFileSync(join(bench.system.dir, file), textOf(itemsOf(bench)));
      return command('submit', 'job.yaml', '--items', file, '--json')(bench);
    },
    'A list, by the SDK'(bench) {
      const items = itemsOf(bench);
      return millisecondsOf(() => bench.client.submit({ task: 'unstaffed', width: WIDTH, items }));
    },
  });
}

const chainRow = (name, work, run) =>
  row(`chain-${name}`, `${CHAIN} jobs, one at a time, ${work}`, {
    spotbatch: timed((bench) => run(bench, bench.scaled(CHAIN))),
    'Submitting and waiting in a loop': timed(async ({ client, scaled }) => {
      for (let count = 0; count < scaled(CHAIN); count++) await runJob(client, { task: 'empty' });
    }),
  });

async function runAll(client, count, specOf) {
  const specs = Array.from({ length: count }, (_, at) => ({ task: 'empty', ...specOf(at) }));
  for (const { job } of await client.submitAll(specs)) await finish(client, job);
}

function runAfter({ client }, count) {
  const name = randomUUID();
  return runAll(client, count, (at) => ({ id: `${name}-${at}`, after: at > 0 ? [`${name}-${at - 1}`] : [] }));
}

async function backfill({ client: { schedules } }, count) {
  const { name } = await schedules.apply({ name: randomUUID(), every: '1h', job: { task: 'empty' } });
  await schedules.backfill(name, { from: new Date(Date.now() - count * HOUR_MS).toISOString() });
  await until(async () => (await schedules.get(name)).backfill.finished === count);
}

const units = (completions, spec) =>
  timed(({ client, scaled }) => runJob(client, { ...spec, completions: scaled(completions), width: WIDTH }));

const writeFiles = timed(async ({ scaled }) => {
  const folder = tempDir('floor');
  let left = scaled(500);
  async function writer() {
    while (left > 0) await writeFile(join(folder, String(--left)), JSON.stringify({ step: left }), { flush: true });
  }
  await Promise.all(Array.from({ length: WIDTH }, writer));
});

async function control({ client, scaled }) {
  const job = await client.submit({ task: 'empty', completions: scaled(1_000_000) + 100_000, width: WIDTH });
  const cancel = () => client.cancel(job).then(() => client.wait(job));
  return millisecondsOf(async () => {
    await client.pause(job);
    await client.resume(job);
    await client.setWidth(job, WIDTH / 2);
    await cancel();
    await client.retry(job);
    assert.equal((await cancel()).state, 'cancelled');
  });
}

export default {
  setUp,
  rows: [
    ...[
      ['results-sdk', '200,000 small results, by the SDK', 'empty', resultsBySdk('empty')],
      ['results-jsonl', 'The same by the command', 'empty', command('results', 'empty')],
      ['results-csv', 'The same as CSV', 'empty', command('results', 'empty', '--format', 'csv')],
      ['results-kilobyte', '20,000 items and results of 1 KB, by the SDK', 'kilobyte', resultsBySdk('kilobyte')],
    ].map(([name, work, id, spotbatch]) => row(name, work, { spotbatch, ...resultsFromList(id) })),
    itemsRow('items.jsonl', (items) => items.map((item) => JSON.stringify(item)).join('\n')),
    itemsRow('items.json', (items) => JSON.stringify(items)),
    itemsRow('items.txt', (items) => items.map(({ n }) => `photos/${n}.jpg`).join('\n')),
    chainRow('after', 'each after the last', runAfter),
    chainRow('exclusive', 'by an exclusive name', ({ client }, count) =>
      runAll(client, count, () => ({ exclusive: 'one', whenHeld: 'wait' })),
    ),
    chainRow('cap', "by a team's cap on width", ({ capped }, count) => runAll(capped, count, () => ({}))),
    chainRow('backfill', 'by a backfill', backfill),
    row('unit-features', '50,000 units with a timeout that use signal, progress, key, params and a muted log', {
      spotbatch: units(50_000, { task: 'curious', attemptTimeout: '1m', params: { size: 256 } }),
      'Empty units': units(50_000, { task: 'empty' }),
    }),
    row('unit-restore', '20,000 units that find nothing to restore, and mark a boundary', {
      spotbatch: units(20_000, { task: 'resumable' }),
      'Empty units': units(20_000, { task: 'empty' }),
    }),
    row('unit-checkpoint', '500 units that each save a small state in a directory', {
      spotbatch: units(500, { task: 'saving' }),
      'Writing and syncing a file each': writeFiles,
    }),
    row('controls', 'Pause, resume, narrow, cancel, retry and cancel again a running million', { spotbatch: control }),
    row('run-start', '`spotbatch run -- true`, with a Redis and services of its own', {
      spotbatch: (bench) => command('run', '--json', '--dir', tempDir('run'), '--', 'true')(bench),
      'Bare node': timed((bench) => runNode(bench, ['--eval', ''])),
    }),
  ],
};
