import { until } from '@spotbatch/testbed';
import { beforeAll, expect, test } from 'vitest';
import { indexesOf, peakOf, range } from './rig/job.ts';
import { useRig } from './rig/rig.ts';

const rig = useRig();

// Two coordinators, and three workers that could run 30 units between them, and of which no two could run 21.
beforeAll(() => Promise.all([rig.startCoordinator(), ...[9, 9, 12].map((seats) => rig.worker(seats, { stay: true }))]));

test('500 units at width 20 with 5 failures: 500 distinct successes, and a peak of 20', async () => {
  const failing = Object.fromEntries([7, 107, 207, 307, 407].map((index) => [`${index}.1`, 'fail']));
  const job = await rig.submit({ task: 'plain', completions: 500, width: 20, params: { workMs: 10 } }, failing);
  await job.started(21);
  await job.finishes({ succeeded: 500, failedAttempts: 5, failedUnits: 0, interruptions: 0, losses: 0 });

  expect(indexesOf(job.successes)).toEqual(range(500));
  expect(job.records('end', 'fail')).toHaveLength(5);
  expect(job.starts).toHaveLength(505);
  expect(peakOf(job.records())).toBe(20);
  expect(new Set(job.starts.map(({ fence }) => fence)).size).toBe(505);
  expect(new Set(job.starts.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(500);
});

test('with 12 units left, 12 run and no more', async () => {
  const done = Object.fromEntries(range(38).map((index) => [index, 'succeed']));
  const job = await rig.submit({ task: 'plain', completions: 50, width: 20 }, done);
  await job.reaches({ succeeded: 38, running: 12 });
  await rig.roundTrip();
  expect(indexesOf(await job.started(50))).toEqual(range(50));
  await job.finishes({ succeeded: 50 });
  expect(job.starts).toHaveLength(50);
});

test('a job as wide as the fleet fills every worker, and the next job says that it waits for room', async () => {
  const wide = await rig.submit({ task: 'plain', completions: 30, width: 30 });
  expect(new Set((await wide.started(30)).map(({ pid }) => pid)).size).toBe(3);
  const next = await rig.submit({ task: 'plain' });
  await next.reaches({ running: 0, waiting: { cause: 'no_capacity' } });
  await wide.finishes();
  await next.finishes();
});

test('a job that idle workers are about to take is not said to wait for room', async () => {
  const job = rig.job({ '*': 'succeed' });
  const askedAt = Date.now();
  const { waiting } = await rig.client.submit({ id: job.id, task: 'plain', completions: 50, width: 20 });
  // Only an answer that itself took a second can have found the job waiting for that long.
  expect(Date.now() - askedAt < 1000 ? waiting : null).toBeNull();
  await job.finishes();
});

test('a small job runs while a million short units of the same task fill the fleet', async () => {
  const spec = { task: 'plain', completions: 1_000_000, width: 100, params: { workMs: 20 } };
  const large = await rig.submit(spec, { '*': 'succeed' });
  await until(async () => (await large.status()).running === 30);
  await (await rig.submit({ task: 'plain', completions: 10, width: 10 })).finishes({ succeeded: 10 });
  expect(await large.status()).toMatchObject({ state: 'running' });
});

test('ten million units by count make no key each', async () => {
  const before = await rig.keys();
  const job = await rig.submit({ task: 'nobody-has-this', completions: 10_000_000, width: 20 });
  await job.reaches({ completions: 10_000_000, waiting: { cause: 'no_worker' } });
  expect((await rig.keys()).length - before.length).toBeLessThan(50);
});

test('on a full fleet with no other job waiting, long units follow each other without a new slot', async () => {
  const job = await rig.submit({ task: 'plain', completions: 90, width: 30, params: { workMs: 400 } });
  await job.started(30);
  // BullMQ counts every job that it is given.
  const slotsSoFar = async () => (await rig.valuesOf('sb:slots:{plain}:id'))[0];
  const before = await slotsSoFar();
  await job.finishes({ succeeded: 90 });
  expect([Number(before) > 0, await slotsSoFar()]).toEqual([true, before]);
});
