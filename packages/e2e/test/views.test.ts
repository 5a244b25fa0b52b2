import { Ledger } from '@spotbatch/ledger';
import { until } from '@spotbatch/testbed';
import { admitOrWrapUp } from '@spotbatch/workflows';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { visitJob } from '../../coordinator/src/sweep/visit.ts';
import { range } from './rig/job.ts';
import { useRig } from './rig/rig.ts';

const rig = useRig();
const ZERO = { succeeded: 0, running: 0, waiting: 0, failed: 0, pending: 0 };

async function find(filter) {
  const ids = [];
  for await (const job of rig.client.jobs(filter)) ids.push(job.id);
  return ids;
}

describe('search', () => {
  test('terms match from the start of any word of the id, the task and the labels', async () => {
    await rig.client.submit({ id: 'Resize-2027-01-02', task: 'media/thumbnails', labels: { env: 'prod' } });
    await rig.client.submit({ id: 'resize-2027-02-01', task: 'media/posters', labels: { for: 'Zoë 東京 (50%)' } });
    const [first, second] = ['Resize-2027-01-02', 'resize-2027-02-01'];
    const cases = {
      RESI: [second, first],
      '2027-01': [first],
      '02-01': [second],
      'thumb resize': [first],
      'media/post': [second],
      'env=prod': [first],
      'zoe\u0308 東': [second],
      '(50%)': [second],
      size: [],
      '02-media': [],
      'resize-2027-01-02-and-a-long-tail': [],
      'posters prod': [],
    };
    for (const [search, ids] of Object.entries(cases)) expect(await find({ search }), search).toEqual(ids);
    expect(await find({ search: ' * ' })).toEqual(await find({}));
    await expect(find({ search: 'x'.repeat(201) })).rejects.toThrow('at most 200 characters');
    await expect(find({ state: 'bogus' })).rejects.toThrow('is "bogus", but must be one of');
  });

  test('over many segments it agrees with reading every job, and leaves nothing once they are deleted', async () => {
    const WORDS = ['alpha', 'alps', 'beta', 'gamma', 'a-rather-long-name-with-one-end', 'a-rather-long-name-with-two'];
    const picks = fc.sample(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(...WORDS)), { seed: 1, numRuns: 1200 });
    const specs = picks.map(([name, kind], n) => ({
      id: `${name}-${n}`,
      task: 'bulk',
      labels: { kind },
      retention: '1s',
    }));
    for (let at = 0; at < specs.length; at += 20)
      await Promise.all(specs.slice(at, at + 20).map((spec) => rig.client.submit(spec)));
    expect((await rig.keys('*:lines:*')).length).toBeGreaterThan(3);

    const newestFirst = await find({ task: 'bulk', limit: 500 });
    const byId = new Map(specs.map((spec) => [spec.id, spec]));
    const term = fc.oneof(fc.constantFrom(...WORDS, 'al', 'long-name', 'none'), fc.nat(130).map(String));
    const property = fc.asyncProperty(
      fc.array(term, { minLength: 1, maxLength: 2 }),
      fc.option(fc.constantFrom(...WORDS), { freq: 2 }),
      async (terms, kind) => {
        const matches = ({ id, labels }) =>
          (!kind || labels.kind === kind) &&
          terms.every((one) => [id, labels.kind].some((field) => `-${field}`.includes(`-${one}`)));
        const filter = { search: terms.join(' '), task: 'bulk', labels: kind ? { kind } : {}, limit: 170 };
        expect(await find(filter)).toEqual(newestFirst.filter((id) => matches(byId.get(id))));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });

    for (let at = 0; at < specs.length; at += 20)
      await Promise.all(specs.slice(at, at + 20).map(({ id }) => rig.client.cancel(id)));
    await until(async () => (await rig.keys('*:lines:*')).length === 1, { what: 'the jobs to be deleted' });
    await until(async () => expect(await rig.keysMentioning('bulk', 'sb:{catalog}*')).toEqual([]));
    expect(await rig.keys('*:segments')).toEqual([]);
  });
});

describe('the map of units', () => {
  async function countedFromResults(job, { from, to, cellSize, cells }) {
    const counted = cells.map(() => ({ ...ZERO }));
    for (const { index, state } of await job.results())
      if (index >= from && index < to) counted[Math.floor((index - from) / cellSize)][state]++;
    return counted;
  }

  test('has every state, for the whole job and for a stretch, and follows a retry', async () => {
    await rig.worker(3);
    const orders = { '*': 'succeed', 3: 'refuse', 10: 'fail', 11: 'hold', 40: 'hold', 41: 'hold' };
    const job = await rig.submit({ completions: 2501, width: 3, backoff: '1h' }, orders);
    await job.reaches({ succeeded: 37, running: 3, failedAttempts: 2 });
    const whole = await rig.client.views.map(job.id);
    expect(whole).toMatchObject({ from: 0, to: 2501, cellSize: 5, exact: true });
    expect(whole.cells[2]).toEqual({ ...ZERO, succeeded: 3, waiting: 1, running: 1 });
    expect(whole.cells).toEqual(await countedFromResults(job, whole));
    const stretch = await rig.client.views.map(job.id, { from: 3, to: 44 });
    expect(stretch.cells).toEqual(await countedFromResults(job, stretch));
    expect(stretch.cells[0]).toEqual({ ...ZERO, failed: 1 });
    await expect(rig.client.views.map(job.id, { from: 2501 })).rejects.toThrow('are 0 to 2500');

    await rig.tidy();
    await job.ends({ state: 'cancelled' });
    await rig.client.retry(job.id);
    await job.reaches({ state: 'running' });
    expect((await rig.client.views.map(job.id, { from: 3, to: 4 })).cells).toEqual([{ ...ZERO, waiting: 1 }]);
  });

  test('with too many failures to read, it is exact up close and says so where it estimates', async () => {
    await rig.worker(50);
    const orders = { '*': 'refuse', 7: 'succeed', 1298: 'hold' };
    const job = await rig.submit({ completions: 1300, width: 50, retryBudget: 5000 }, orders);
    await job.reaches({ failedUnits: 1298, succeeded: 1, running: 1 });
    const near = await rig.client.views.map(job.id);
    expect(near).toMatchObject({ cellSize: 2, exact: true, cells: await countedFromResults(job, near) });

    const large = await rig.submit({ completions: 1e9, width: 50, maxFailedUnits: 1200 }, { '*': 'refuse' });
    const { failedUnits } = await large.ends({ state: 'failed' });
    const far = await rig.client.views.map(large.id);
    expect(far).toMatchObject({ cellSize: 1e6, exact: false });
    expect(far.cells[0].failed + far.cells[0].waiting + far.cells[0].running + far.cells[0].pending).toBe(1e6);
    expect(far.cells[0].failed).toBeGreaterThanOrEqual(failedUnits);
    expect(far.cells.slice(1)).toEqual(range(999).map(() => ({ ...ZERO, pending: 1e6 })));
  });
});

test('samples follow the width, and stay few however often a job is visited', async ({ onTestFinished }) => {
  await rig.worker(4);
  const job = await rig.submit({ completions: 8, width: 4 });
  const sampled = (fields) =>
    until(async () => expect((await rig.client.views.samples(job.id)).slice(0, -1).at(-1)).toMatchObject(fields));
  await sampled({ running: 4, width: 4 });
  await rig.client.setWidth(job.id, 2);
  await sampled({ running: 2, width: 2 });

  const ledger = await Ledger.open({ url: rig.redis.url, log: { info() {}, warn() {} } });
  onTestFinished(() => ledger.close());
  const stored = await admitOrWrapUp(ledger, { team: 'default', id: job.id });
  for (const _ of range(1000)) await visitJob(ledger, stored);
  const { endedAt } = await job.finishes();
  const samples = await rig.client.views.samples(job.id);
  expect(samples.length).toBeLessThanOrEqual(121);
  expect(samples.map(({ time }) => time)).toEqual(samples.map(({ time }) => time).sort());
  expect(samples.some(({ running, width }) => running === 4 && width === 4)).toBe(true);
  expect(samples.at(-1)).toMatchObject({ time: endedAt, running: 0, succeeded: 8 });
});
