// How long each script holds Redis at the stated limits, by SLOWLOG: node packages/ledger/bench/script-times.js [CASE]
// Each case runs several times. A call's time is its least over the runs, which leaves out what other processes took.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS, planJob, submission, validate } from '@spotbatch/protocol';
import { startRedis } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { LEASE_CAPACITY, Ledger } from '../dist/index.js';
import { Connection } from '../dist/redis/connection.js';

const RUNS = Number(process.env.RUNS ?? 3);

const server = await startRedis({ args: ['--slowlog-log-slower-than', '200', '--slowlog-max-len', '100000'] });
const redis = new Redis(server.url);
const ledger = await Ledger.open({ url: server.url, log: console });

/** SLOWLOG knows a script only by its hash, so each call is made alone and its entry read at once. */
let calls = [];
let queue = Promise.resolve();
const { run } = Connection.prototype;
Connection.prototype.run = function timed(script, key, args) {
  const reply = queue.then(async () => {
    await redis.slowlog('RESET');
    const answer = await run.call(this, script, key, args);
    const entries = await redis.slowlog('GET', -1);
    const entry = entries.find(([, , , [command, , , first]]) => /^eval/i.test(command) && first === key);
    calls.push({ script, ms: (entry?.[2] ?? 0) / 1000 });
    return answer;
  });
  queue = reply.catch(() => {});
  return reply;
};

const text = (bytes) => JSON.stringify(randomUUID().padEnd(bytes - 2, 'x'));
const success = (result) => ({ outcome: 'succeeded', result, remember: true });
const errorOf = (letter) => ({
  name: 'Error',
  message: randomUUID() + letter.repeat(5000),
  stack: randomUUID() + letter.repeat(5000),
});
const failure = (letter) => ({ outcome: 'failed', action: 'retry', error: errorOf(letter) });
const pages = async (job, state) => {
  for await (const _ of await ledger.queries.results(job, 0, state));
};

async function submit(spec, items) {
  const job = { team: 'bench', id: randomUUID(), task: 'task', priority: 0 };
  const full = { task: job.task, width: LEASE_CAPACITY, backoff: 0, retryBudget: 1e9, maxLosses: 1e9, ...spec };
  const again = () =>
    ledger.jobs.submit({ ...job, ...planJob(validate(submission, { ...full, items }, 'job')), items });
  await again();
  return { ...job, again };
}

async function hold(job, count = LEASE_CAPACITY) {
  const lease = { job, id: randomUUID(), ms: 600_000 };
  const live = [];
  while (live.length < count) {
    await ledger.attempts.topUp(job);
    const [id] = await redis.zrange(`sb:job:{bench/${job.id}}:offers`, 0, 0);
    if (!id) continue;
    const opening = live.length === 0 ? { worker: 'worker', exclusive: undefined } : undefined;
    const step = { lane: 2, ended: [], successors: 0, offer: { id, seats: count - live.length }, opening };
    live.push(...(await ledger.attempts.advance(lease, step)).claimed);
  }
  return { lease, live };
}

async function settle(held, endingOf, successors = held.live.length) {
  const ended = held.live.map(({ index, fence }) => ({ index, fence, ending: endingOf() }));
  held.live = (await ledger.attempts.advance(held.lease, { lane: 0, ended, successors })).claimed;
}

async function purge(job) {
  await ledger.jobs.control(job, { action: 'cancel' });
  await ledger.upkeep.purge(await ledger.upkeep.follow(job), async () => true);
}

/** Units with full histories fail, are reaped, are given back and are read. */
async function failing(letter) {
  const job = await submit({ completions: 2 * LEASE_CAPACITY, width: 2 * LEASE_CAPACITY });
  const leases = [await hold(job, LEASE_CAPACITY / 2 - 1), await hold(job), await hold(job, LEASE_CAPACITY / 2 + 1)];
  for (const held of leases) {
    for (let round = 0; round < 11; round++) await settle(held, () => failure(letter));
  }
  for (const { lease } of leases) {
    await ledger.attempts.renew(lease);
    await ledger.attempts.renew({ ...lease, ms: 1 });
  }
  await redis.hset(`sb:job:{bench/${job.id}}`, 'reapAfter', 0);
  await sleep(5);
  const { incarnation } = await ledger.upkeep.follow(job);
  while ((await ledger.upkeep.visit({ ...job, incarnation })).reaped > 0);
  await ledger.attempts.release((await hold(job)).lease, { outcome: 'lost', error: errorOf(letter) });
  for (const state of [undefined, 'waiting', 'failed']) await pages(job, state);
  await purge(job);
}

const CASES = {
  failures: () => failing('x'),
  'failures, escaped text': () => failing('\u001b'),

  async 'large items and results'() {
    const items = Array.from({ length: 2 * LEASE_CAPACITY }, () => text(LIMITS.itemBytes));
    const job = await submit({ params: JSON.parse(text(LIMITS.paramsBytes)) }, items);
    await job.again();
    const held = await hold(job);
    while (held.live.length > 0) await settle(held, () => success(text(LIMITS.resultBytes)));
    for (const state of [undefined, 'succeeded', 'failed']) await pages(job, state);
    await ledger.uploads.append(job, 'other', 0, items);
    await ledger.uploads.append(job, 'other', 0, Array(items.length).fill('1')).catch(() => {});
    await ledger.uploads.abandon(job, 'other');
    await purge(job);
  },

  async 'a million units'() {
    const job = await submit(
      {},
      Array.from({ length: 1e6 }, (_, index) => `"s3://bucket/key-${index}"`),
    );
    const held = await hold(job);
    const ending = { outcome: 'succeeded', result: '{"bytes":123}', remember: false };
    while (held.live.length > 0) await settle(held, () => ending);
    for (const state of [undefined, 'failed']) await pages(job, state);
    await purge(job);
  },

  async 'a purge of 400 MB of items'() {
    await purge(await submit({}, Array(1e6).fill(text(400))));
  },

  async 'a search by every label'() {
    const labels = Object.fromEntries(Array.from({ length: LIMITS.labels }, (_, at) => [`name${at}`, 'v'.repeat(256)]));
    for (let count = 0; count < 1000; count++) await submit({ labels });
    const label = Object.entries(labels).map((pair) => pair.join('='));
    await ledger.queries.list({ team: 'bench', task: 'task', label, state: ['running', 'failed'] }, LIMITS.pageSize);
    await ledger.upkeep.takeDue();
  },
};

const rows = [];
for (const [name, scenario] of Object.entries(CASES)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  const least = new Map();
  for (let count = 0; count < RUNS; count++) {
    await redis.flushall();
    calls = [];
    await scenario();
    for (const [script, times] of Object.entries(groupTimes(calls))) {
      least.set(script, least.get(script)?.map((ms, at) => Math.min(ms, times[at] ?? ms)) ?? times);
    }
  }
  for (const [script, times] of least) {
    const longestMs = Number(Math.max(...times).toFixed(1));
    if (longestMs >= 1) rows.push({ case: name, script, calls: times.length, longestMs });
  }
}
console.table(rows);
console.log(`Longest: ${Math.max(0, ...rows.map(({ longestMs }) => longestMs))} ms`);
ledger.close();
redis.disconnect();
await server.stop();

function groupTimes(timed) {
  const groups = {};
  for (const { script, ms } of timed) {
    groups[script] ??= [];
    groups[script].push(ms);
  }
  return groups;
}
