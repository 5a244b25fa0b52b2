import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { indexesOf, peakOf, range } from './rig/job.ts';
import { useRig } from './rig/rig.ts';

const rig = useRig(12);

test('fail, ok, fail, ok, fail with a budget of 3: failed after the fifth attempt, with 2 succeeded', async () => {
  const orders = { '0.1': 'fail', '1.1': 'fail', '2.1': 'fail', '*': 'succeed' };
  const job = await rig.submit({ completions: 4, width: 1, retryBudget: 3 }, orders);
  await job.ends({ state: 'failed', reason: 'retry_budget_spent', succeeded: 2, failedAttempts: 3 });
  await rig.roundTrip();
  expect(job.records('end').map(({ order }) => order)).toEqual(['fail', 'succeed', 'fail', 'succeed', 'fail']);
});

test('a success after the verdict is recorded, and does not undo it', async () => {
  const job = await rig.submit({ task: 'longStopTimeout', completions: 2, width: 2, retryBudget: 1 });
  await job.started(2);
  job.order({ 0: 'fail' });
  await job.reaches({ state: 'stopping', running: 1 });
  job.order({ 1: 'succeed' });
  await job.ends({ state: 'failed', succeeded: 1, failedAttempts: 1 });
  await rig.roundTrip();
  expect(job.starts).toHaveLength(2);
});

test('width 10, budget 10, everything fails: fewer than 20 attempts start', async () => {
  const job = await rig.submit({ completions: 100, width: 10, retryBudget: 10 }, { '*': 'fail' });
  await job.ends({ state: 'failed', reason: 'retry_budget_spent', succeeded: 0 });
  await rig.roundTrip();
  expect(job.starts.length).toBeGreaterThanOrEqual(10);
  expect(job.starts.length).toBeLessThan(20);
});

test('at width 1 the next attempt starts only after one that was told to stop has gone', async () => {
  const job = await rig.submit({ task: 'longStopTimeout', completions: 2, width: 1 }, { '0.1': 'linger' });
  await job.started(1);
  await rig.client.pause(job.id);
  await until(() => job.records('unwound').length > 0);
  await rig.client.resume(job.id);
  await rig.roundTrip();
  expect(job.starts).toHaveLength(1);
  job.order({ '0.1': 'succeed' });
  await job.finishes({ succeeded: 2, interruptions: 1 });
  expect(peakOf(job.records())).toBe(1);
});

test('an attempt that sees its signal and returns early is interrupted, not a completion', async () => {
  const job = await rig.submit();
  await job.started(1);
  await rig.client.pause(job.id);
  await job.reaches({ running: 0, succeeded: 0, interruptions: 1, failedAttempts: 0 });
  expect(job.records('end', 'leave')).toHaveLength(1);
  await rig.client.resume(job.id);
  await job.finishes();
  expect(await job.outcomes(0)).toEqual(['interrupted', 'succeeded']);
});

test('a unit that has failed for good lets the others finish, and then fails the job', async () => {
  const job = await rig.submit({ completions: 5, width: 1, unitAttempts: 2 }, { 1: 'fail', '*': 'succeed' });
  await job.ends({ state: 'failed', reason: 'units_failed', succeeded: 4, failedUnits: 1, failedAttempts: 2 });
  expect(indexesOf(job.starts)).toEqual([0, 1, 1, 2, 3, 4]);
});

test('more than maxFailedUnits stops the job at once', async () => {
  const job = await rig.submit({ completions: 9, width: 1, unitAttempts: 1, maxFailedUnits: 1 }, { '*': 'fail' });
  await job.ends({ state: 'failed', reason: 'too_many_failed_units', failedUnits: 2 });
  expect(job.starts).toHaveLength(2);
});

test('a PermanentError is not retried, and the status shows it with unit, worker and stack', async () => {
  const job = await rig.submit({ completions: 3, width: 1 }, { 1: 'refuse', '*': 'succeed' });
  const { errors } = await job.ends({ state: 'failed', succeeded: 2, failedUnits: 1, failedAttempts: 1 });
  expect(indexesOf(job.starts)).toEqual(range(3));
  const error = { message: 'This can never work', stack: expect.stringContaining('tasks.ts') };
  expect(errors).toMatchObject([{ index: 1, worker: (await rig.client.workers())[0].id, error }]);
});

test('a result that is too large fails its unit, says why, and is not stored', async () => {
  const job = await rig.submit({ completions: 2, width: 2 }, { 0: 'overflow', 1: 'succeed' });
  await job.ends({ state: 'failed', succeeded: 1, failedUnits: 1 });
  const error = { message: expect.stringMatching(/result is 100002 bytes.*64 KiB/) };
  expect((await job.results())[0]).toMatchObject({ state: 'failed', result: null, error });
});

test('a backoff holds no width, and the status names it', async () => {
  const job = await rig.submit({ completions: 3, width: 1, backoff: '1h' }, { 0: 'fail', '*': 'succeed' });
  await job.reaches({ state: 'running', succeeded: 2, running: 0, waiting: { cause: 'backoff' } });
  const { state, retryAt } = await rig.client.unit(job.id, 0);
  expect(state).toBe('waiting');
  expect(Date.parse(retryAt) - job.starts[0].at).toBeGreaterThanOrEqual(1_800_000);

  await rig.client.cancel(job.id);
  await job.ends({ state: 'cancelled' });
  expect(await rig.client.unit(job.id, 0)).toMatchObject({ retryAt: null });
});

test('a unit runs again after its backoff, with the same idempotency key and a higher fence', async () => {
  const job = await rig.submit({ backoff: '600ms' }, { '0.1': 'fail' });
  await job.finishes({ failedAttempts: 1 });
  const [first, second] = job.starts;
  expect(second.at - first.at).toBeGreaterThanOrEqual(300);
  expect(second.idempotencyKey).toBe(first.idempotencyKey);
  expect(second.fence).toBeGreaterThan(first.fence);
});

test('items reach their units unchanged, and results come back in order', async () => {
  const items = ['007', 'a b; $(x)', 'Zoë\'s "file"\n.txt', '😀'.repeat(10_000), 0.1, 2 ** 53 - 1, false, null, [], {}];
  const job = await rig.submit({ items, width: 4 });
  await job.finishes();
  expect(await job.results()).toEqual(
    items.map((item, index) => ({ index, item, state: 'succeeded', result: { item, attempt: 1 }, error: null })),
  );
});

test('watch ends with the final status', async () => {
  const job = await rig.submit({ completions: 2, width: 1 });
  const seen = [];
  for await (const status of rig.client.watch(job.id, { intervalMs: 20 })) {
    seen.push(status);
    job.order({ [status.succeeded]: 'succeed' });
  }
  expect([...new Set(seen.map(({ succeeded }) => succeeded))]).toEqual([0, 1, 2]);
  expect(seen.at(-1).state).toBe('finished');
});

test("a worker's log names the job, unit and attempt of a failure", async () => {
  const job = await rig.submit({ completions: 2, width: 1 }, { '1.1': 'fail', '*': 'succeed' });
  const [line] = await rig.sharedWorker.printed(new RegExp(`^(?=.*"${job.id}").*was told to fail.*\\}$`, 'm'));
  expect(JSON.parse(line)).toMatchObject({ job: job.id, unit: 1, attempt: 1 });
});
