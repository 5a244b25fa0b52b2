// How long each script holds Redis at the stated limits, by SLOWLOG: node packages/ledger/bench/script-times.js [CASE]
// Each case runs several times. A call's time is its least over the runs, which leaves out what other processes took.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS, planJob, scheduleSpec, submission, validate } from '@spotbatch/protocol';
import { startRedis } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { visitJob } from '../../coordinator/dist/sweep/visit.js';
import {
  admitOrWrapUp,
  controlJob,
  purgeJob,
  ScheduleRequests,
  submitJob,
  updateAndLaunch,
} from '../../workflows/dist/index.js';
import { LEASE_CAPACITY, Ledger } from '../dist/index.js';
import { Catalog } from '../dist/jobs/catalog.js';
import { entryOf } from '../dist/keys.js';
import { Connection } from '../dist/redis/connection.js';

const RUNS = Number(process.env.RUNS ?? 3);

const server = await startRedis({ args: ['--slowlog-log-slower-than', '200', '--slowlog-max-len', '100000'] });
const redis = new Redis(server.url);
const ledger = await Ledger.open({ url: server.url, log: console });
const schedules = new ScheduleRequests(ledger);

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
  const again = () => submitJob(ledger, { ...job, ...planJob(validate(submission, { ...full, items }, 'job')), items });
  await again();
  return { ...job, again };
}

async function hold(job, count = LEASE_CAPACITY) {
  const lease = { job, id: randomUUID(), ms: 600_000 };
  const live = [];
  while (live.length < count) {
    await ledger.workers.topUp(job);
    const [id] = await redis.zrange(`sb:job:{bench/${job.id}}:offers`, 0, 0);
    if (!id) continue;
    const opening = live.length === 0 ? { worker: 'worker', exclusive: undefined } : undefined;
    const step = { lane: 2, ended: [], successors: 0, offer: { id, seats: count - live.length }, opening };
    live.push(...(await ledger.workers.advance(lease, step)).claimed);
  }
  return { lease, live };
}

async function settle(held, endingOf, successors = held.live.length) {
  const ended = held.live.map(({ index, fence }) => ({ index, fence, ending: endingOf() }));
  held.live = (await ledger.workers.advance(held.lease, { lane: 0, ended, successors })).claimed;
}

async function purge(job) {
  await controlJob(ledger, job, { action: 'cancel' });
  await purgeJob(ledger, await admitOrWrapUp(ledger, job), async () => true);
}

/** Units with full histories fail, are reaped, are given back and are read. */
async function failing(letter) {
  const job = await submit({ completions: 2 * LEASE_CAPACITY, width: 2 * LEASE_CAPACITY });
  const leases = [await hold(job, LEASE_CAPACITY / 2 - 1), await hold(job), await hold(job, LEASE_CAPACITY / 2 + 1)];
  for (const held of leases) {
    for (let round = 0; round < 11; round++) await settle(held, () => failure(letter));
  }
  for (const { lease } of leases) {
    await ledger.workers.renew(lease);
    await ledger.workers.renew({ ...lease, ms: 1 });
  }
  await redis.hset(`sb:job:{bench/${job.id}}`, 'reapAfter', 0);
  await sleep(5);
  const { incarnation } = await admitOrWrapUp(ledger, job);
  while ((await visitJob(ledger, { ...job, incarnation })).reaped > 0);
  for (const state of [undefined, 'waiting', 'failed']) await pages(job, state);
  await purge(job);
}

/** Jobs that are only in the catalog, which is all that a search by text reads. */
async function searchAmong(count, labelsOf, searches) {
  const connection = await Connection.open({ url: server.url, log: console });
  const catalog = new Catalog(connection);
  const jobs = Array.from({ length: count }, (_, at) => ({
    ...{ team: 'bench', id: `j${at}`, task: 't', incarnation: at + 1, state: 'finished', revision: 1 },
    plan: { labels: labelsOf(at) },
  }));
  const untimed = new Catalog({ run: run.bind(connection) });
  for (let at = 0; at < count - 1; at += 500)
    await Promise.all(jobs.slice(at, Math.min(count - 1, at + 500)).map((job) => untimed.put(job, 0)));
  await catalog.put(jobs.at(-1), 0);
  for (const search of searches) {
    await ledger.queries.list({ search }, LIMITS.pageSize);
    await ledger.queries.list({ search, label: ['few=yes'] }, LIMITS.pageSize);
  }
  await catalog.remove(entryOf(jobs[0]));
  connection.close();
}

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789αβγδεζηθικλμνξοπρστυφχψωабвгдежзийклмнопрстуфхцчшщъыьэюя'];

async function applySchedule(name, job = {}, params = '{}', items = undefined) {
  const ref = { team: 'bench', name };
  const timing = { cron: `${Array.from({ length: 60 }, (_, at) => at).join()} `.repeat(2).concat('* * * *') };
  const rules = { overlap: 'allow', keepHistory: 100_000, reason: 'r'.repeat(1000) };
  const spec = validate(scheduleSpec, { ...timing, ...rules, job: { task: 'task', width: 1, ...job } }, 'schedule');
  await schedules.apply(ref, spec, { plan: planJob(spec.job).plan, params, items });
  return ref;
}

const edit = (ref, change) => updateAndLaunch(ledger, ref, { change });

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
    await ledger.jobs.uploads.append(job, 'other', 0, items);
    await ledger.jobs.uploads.append(job, 'other', 0, Array(items.length).fill('1')).catch(() => {});
    await ledger.jobs.uploads.abandon(job, 'other');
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
    await ledger.jobs.catalog.takeDue(200, 2000);
  },

  'a search of short texts': () =>
    searchAmong(40_000, (at) => ({ [at % 2 ? 'a' : 'b']: '', ...(at % 9 === 0 && { few: 'yes' }) }), ['a b', 't', 'z']),

  'a search for the most terms': () =>
    searchAmong(
      8000,
      (at) => ({ a: LETTERS.join(' '), b: at % 2 ? 'xx' : 'yy', ...(at % 9 === 0 && { few: 'yes' }) }),
      [`${LETTERS.join(' ')} xx yy`],
    ),

  'a search of long texts that nearly match': () =>
    searchAmong(8000, (at) => ({ ...(at % 9 === 0 && { few: 'yes' }), a: 'a '.repeat(128), b: 'a '.repeat(128) }), [
      `${'a-'.repeat(99)}z`,
      Array.from({ length: 13 }, (_, at) => `${'a-'.repeat(at)}a`)
        .join(' ')
        .concat(' z'),
    ]),

  async 'maps of a billion units'() {
    const job = await submit({ completions: LIMITS.units });
    const key = `sb:job:{bench/${job.id}}`;
    await redis.hset(key, 'cursor', LIMITS.units);
    await redis.setrange(`${key}:done`, 0, Buffer.alloc(LIMITS.units / 8, 0xff));
    // Each open unit is far from the last, so that the search for it reads the most.
    const open = Array.from({ length: 50_000 }, (_, at) => 20_000 * at + 19_999);
    await redis.pipeline(open.map((index) => ['setbit', `${key}:done`, index, 0])).exec();
    await redis.hset(key, 'revivedBelow', 2);
    await redis.zadd(
      `${key}:waiting`,
      open.filter((_, at) => at % 3 === 0).flatMap((index) => [1, index]),
    );
    await redis.zadd(
      `${key}:failed`,
      open.filter((_, at) => at % 3 > 0).flatMap((index, at) => [1 + (at % 2), index]),
    );
    for (const to of [LIMITS.units, 50_000_000, 20_000_000, 1000]) await ledger.queries.unitMap(job, 0, to);
  },

  async 'a schedule with the largest job, and the most runs'() {
    const items = Array(4).fill(text(LIMITS.scheduleItemsBytes / 4));
    const ref = await applySchedule('large', { completions: 4 }, text(LIMITS.paramsBytes), items);
    await edit(ref, ({ state }) => {
      const grid = { timing: state.rules.timing, since: 0 };
      const periods = Array.from({ length: LIMITS.scheduleRuns }, (_, at) => ({
        start: 1000 * at,
        end: 1000 * at + 1000,
      }));
      state.queue = periods.map((period) => ({ ...period, grid, owed: [period] }));
    });
    await schedules.status(ref);
    await schedules.setPaused(ref, true);
    await schedules.delete(ref);
  },

  async 'a schedule with a full history, and as many gaps'() {
    const ref = await applySchedule('old');
    const skip = (round) => (draft) => {
      const grid = { timing: draft.state.rules.timing, since: 0 };
      // The most in one commit: 200 triggers from the queue, and 200 that are due. No gap joins the one before.
      for (let at = 400 * round; at < 400 * (round + 1); at++) {
        const period = { start: 2000 * at, end: 2000 * at + 1000 };
        draft.skip({ ...period, grid }, [period], 'paused', 'm'.repeat(300));
      }
    };
    for (let round = 0; round < 251; round++) await edit(ref, skip(round));
    await edit(ref, (draft) => {
      draft.state.rules.keepHistory = 1;
      skip(251)(draft);
    });
    await schedules.dismiss(ref, { all: true });
    await schedules.delete(ref);
  },

  async 'many schedules'() {
    for (let count = 0; count < 1000; count++) await applySchedule(`schedule-${count}`);
    await ledger.schedules.index.checkNextPage();
    await ledger.schedules.index.takeDue(LIMITS.pageSize, 0);
    await schedules.list('bench', LIMITS.pageSize);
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
