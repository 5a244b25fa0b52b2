import assert from 'node:assert/strict';
import { join } from 'node:path';
import { System } from '@spotbatch/e2e';
import { startRedis, until } from '@spotbatch/testbed';
import { millisecondsOf } from './deployment.js';

const TASKS = join(import.meta.dirname, 'query-tasks.js');
const JOBS = 100_000;
const UNITS = 1_000_000;
const SCHEDULES = 100;
const CALLS = 100;
const AT_ONCE = 50;
const KINDS = ['resize', 'invoice', 'reindex', 'backup', 'train', 'export', 'score', 'digest'];
/** The million runs at the pace of a fleet, so that it outlasts the rows. One attempt in 50 fails. */
const LIVE = { id: 'the-million', task: 'paced', width: 200, backoff: '1h', retryBudget: 10 * UNITS };

/** Ids as people make them, so that words are shared by many jobs, and old jobs have words that new ones lack. */
function retained(n, jobs) {
  const day = new Date(Date.UTC(2027, 0, 1 + Math.floor((90 * n) / jobs))).toISOString().slice(0, 10);
  const labels = { env: n % 10 === 0 ? 'staging' : 'prod', customer: `c${n % 1000}` };
  return { id: `${KINDS[n % KINDS.length]}-${day}-${n}`, task: n % 100 === 1 ? 'unstaffed' : 'empty', labels };
}

async function retain(client, jobs) {
  let next = 0;
  async function submitter() {
    while (next < jobs) {
      const job = await client.submit(retained(next++, jobs));
      await (job.task === 'unstaffed' ? client.cancel(job) : client.wait(job));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, submitter));
}

async function setUp(bench) {
  const redis = await startRedis();
  bench.defer(redis.kill);
  const system = new System({ SPOTBATCH_REDIS_URL: redis.url });
  bench.defer(() => system.stop());
  const [{ client }] = await Promise.all([system.coordinator(), system.worker(TASKS, LIVE.width), system.scheduler()]);
  const job = { task: 'empty' };
  await client.schedules.apply({ name: 'every-second', every: '1s', job });
  for (let n = 0; n < SCHEDULES; n++)
    await client.schedules.apply({ name: `nightly-${n}`, cron: `${n % 60} 2 * * *`, job });
  await retain(client, bench.scaled(JOBS));

  // Half of it is done at full speed first, so that queries meet a large past and many waiting units.
  const [completions, rushed] = [bench.scaled(UNITS), bench.scaled(UNITS / 2)];
  await client.submit({ ...LIVE, completions, params: { rushed, ms: 200 / Math.min(1, bench.scale) } });
  await until(async () => (await client.get(LIVE.id)).succeeded >= 0.98 * rushed - 1, { timeoutMs: 600_000 });
  const { next: secondPage } = await client.list();
  return { client, secondPage, completions, rushed };
}

function row(name, work, call) {
  async function spotbatch(bench) {
    const times = [];
    for (let n = 0; n < CALLS; n++) times.push(await millisecondsOf(() => call(bench, n)));
    assert.equal((await bench.client.get(LIVE.id)).state, 'running');
    return times.sort((a, b) => a - b)[Math.ceil(0.95 * CALLS) - 1];
  }
  return { name: `query-${name}`, work, unit: 'ms at p95', contestants: { spotbatch }, target: { atMost: 50 } };
}

/** A page that is cut short by the time limit of a search would be fast for the wrong reason. */
const listRow = (name, work, filterOf) =>
  row(name, work, async (bench, n) => {
    const { items, next } = await bench.client.list(filterOf(bench, n));
    assert.ok(items.length === 50 || next === null, `${name} gave ${items.length} jobs and a cursor`);
  });

const jobRow = (name, work, call) => row(name, work, (bench, n) => call(bench.client, LIVE.id, bench, n));

export default {
  setUp,
  rows: [
    listRow('list', 'A page of all jobs', ({ secondPage }, n) => ({ cursor: n % 2 ? secondPage : null })),
    listRow('running', 'The running jobs', () => ({ state: 'running' })),
    listRow('filters', 'Jobs by state, task and label', (_, n) => ({
      state: 'finished',
      task: 'empty',
      labels: { customer: `c${n}` },
    })),
    listRow('disjoint', 'Two filters that no job meets', () => ({ state: 'cancelled', labels: { env: 'staging' } })),
    listRow('search-common', 'Search for a common word', (_, n) => ({ search: KINDS[n % KINDS.length] })),
    listRow('search-old', 'Search for what only old jobs have', () => ({ search: '2027-01-0' })),
    listRow('search-terms', 'Search for two terms', (_, n) => ({ search: `${KINDS[n % KINDS.length]} c${100 + n}` })),
    listRow('search-disjoint', 'Two common terms that no job has both of', () => ({ search: 'resize invoice' })),
    listRow('search-filtered', 'A common word, in a state that none of its jobs has', () => ({
      search: 'resize',
      state: 'cancelled',
    })),
    listRow('search-none', 'Search for what no job has', (_, n) => ({ search: `nothing${n}` })),
    jobRow('status', "The million's status", (client, id) => client.get(id)),
    jobRow('map', 'Its map of units', (client, id) => client.views.map(id)),
    jobRow('map-close', 'Its map of 1,000 units', (client, id, { rushed }) =>
      client.views.map(id, { from: rushed, to: rushed + 1000 }),
    ),
    jobRow('samples', 'Its width over time', (client, id) => client.views.samples(id)),
    jobRow('failures', 'Its failures by cause', (client, id) => client.failures(id)),
    jobRow('unit', 'One of its units', (client, id, { completions }, n) =>
      client.unit(id, Math.floor((n * completions) / CALLS)),
    ),
    row('schedules', 'A page of schedules', ({ client }) => client.schedules.list()),
    row('triggers', "A page of a schedule's triggers", ({ client }) => client.schedules.triggers('every-second')),
    row('workers', 'The list of workers', ({ client }) => client.workers()),
  ],
};
