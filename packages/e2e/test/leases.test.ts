import { processState, until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { indexesOf, range } from './rig/job.ts';
import { useRig } from './rig/rig.ts';

const rig = useRig();
const SLOTS = 'sb:slots:*';

test('a unit whose worker is killed twice runs a third time, uncharged', async () => {
  await Promise.all(range(3).map(() => rig.worker(1)));
  const job = await rig.submit({ retryBudget: 1 }, { '0.1': 'killWorker', '0.2': 'killWorker' });
  await job.finishes({ losses: 2 });
  expect(await job.outcomes(0)).toEqual(['lost', 'lost', 'succeeded']);
  expect(new Set(job.starts.map(({ pid }) => pid)).size).toBe(3);
});

test('a unit that has lost maxLosses workers fails for good, and the others finish', async () => {
  await Promise.all(range(2).map(() => rig.worker(1)));
  const job = await rig.submit({ completions: 2, width: 1, maxLosses: 1 }, { 0: 'killWorker', 1: 'succeed' });
  await job.ends({ state: 'failed', reason: 'units_failed', succeeded: 1, losses: 1, failedAttempts: 0 });
});

test('a frozen worker that wakes after its units were reaped changes nothing', async () => {
  const frozen = await rig.worker(2);
  const job = await rig.submit({ completions: 2, width: 2, retryBudget: 1 });
  await job.started(2);
  frozen.signal('SIGSTOP');
  await rig.worker(2);
  await job.started(4);

  job.order({ '0.1': 'succeed', '1.1': 'fail' });
  frozen.signal('SIGCONT');
  // Once the process has exited, it can write nothing more.
  expect(await frozen.stop()).toMatchObject({ code: 0 });
  expect(await job.status()).toMatchObject({
    succeeded: 0,
    running: 2,
    failedAttempts: 0,
    interruptions: 0,
    losses: 2,
  });
  await job.finishes();
  expect((await job.results()).map(({ result }) => result.attempt)).toEqual([2, 2]);
});

test("when a worker claims a unit again while its old attempt still runs, the old one's result is refused", async () => {
  const worker = await rig.worker(3);
  const job = await rig.submit({}, { '0.1': 'ignoreSignal' });
  await job.started(1);
  worker.signal('SIGSTOP');
  await job.reaches({ losses: 1 });
  worker.signal('SIGCONT');
  await job.started(2);

  job.order({ '0.1': 'succeed' });
  await rig.roundTrip();
  expect(await job.status()).toMatchObject({ state: 'running', succeeded: 0 });
  await job.finishes();
  expect((await job.results())[0].result.attempt).toBeGreaterThan(1);
});

test('successes for units 0, 1 and 1 again count as 2', async () => {
  const { proxy, env } = await rig.proxy();
  await rig.worker(4, { env });
  const job = await rig.submit({ task: 'plain', completions: 3, width: 3 }, { 0: 'succeed' });
  await job.started(3);
  await job.reaches({ succeeded: 1 });
  proxy.dropReplies();
  job.order({ 1: 'succeed' });
  await job.reaches({ succeeded: 2 });
  // The worker never heard the answer, so it says the same again.
  proxy.restore();
  await rig.roundTrip();
  expect(await job.status()).toMatchObject({ state: 'running', succeeded: 2, running: 1 });
  await job.finishes({ succeeded: 3, losses: 0 });
  expect(job.starts).toHaveLength(3);
});

test('replies lost again and again in mid-flow leak no unit and run none twice', async () => {
  const { proxy, env } = await rig.proxy();
  await rig.worker(8, { env });
  const job = await rig.submit(
    { task: 'plain', completions: 400, width: 8, params: { workMs: 5 } },
    { '*': 'succeed' },
  );
  for (const starts of [10, 80, 150]) {
    await job.started(starts);
    const before = proxy.dropped;
    proxy.dropReplies();
    await until(() => proxy.dropped > before);
    proxy.restore();
  }
  await job.finishes({ succeeded: 400, losses: 0 });
  expect(indexesOf(job.starts)).toEqual(range(400));
});

test('a worker that cannot renew suspends its attempt before another starts', async () => {
  const { proxy, env } = await rig.proxy();
  await rig.worker(1, { env });
  const job = await rig.submit();
  const [{ runner }] = await job.started(1);
  await rig.worker(1);
  proxy.blackHole();
  await job.started(2);
  expect(processState(runner)).toBe('T');
  await job.finishes({ losses: 1 });
  expect(job.successes).toMatchObject([{ attempt: 2 }]);
});

test('a job whose slots were deleted still ends', async () => {
  const job = await rig.submit({ completions: 6, width: 3 });
  await until(async () => (await rig.keysMentioning(job.id, SLOTS)).length > 0);
  await rig.deleteKeys(SLOTS);
  await rig.worker(3);
  await job.finishes({ succeeded: 6 });
});

test('jobs that take turns on one seat still end when their slots are deleted again and again', async () => {
  await rig.worker(1);
  const spec = { completions: 40, width: 1, params: { workMs: 20 } };
  const jobs = await Promise.all(range(2).map(() => rig.submit(spec, { '*': 'succeed' })));
  for (const starts of [5, 20]) {
    await Promise.all(jobs.map((job) => job.started(starts)));
    await rig.deleteKeys(SLOTS);
  }
  for (const job of jobs) {
    await job.finishes({ succeeded: 40 });
    expect(indexesOf(job.starts)).toEqual(range(40));
  }
});

test('a job whose slot was taken by a worker that died before claiming still ends', async () => {
  const { proxy, env } = await rig.proxy();
  const doomed = await rig.worker(1, { env });
  // A connection to a cluster that was still being made would never get through the latency.
  await until(async () => (await rig.onMasters('CLIENT', 'LIST')).join().includes('cmd=bzpopmin'));
  // Each reply is now so late that the worker is still waiting to hear of its slot when Redis shows it as taken.
  proxy.addLatency(1000);
  const job = await rig.submit({ completions: 3, width: 1 });
  await until(async () => (await rig.keysMentioning(job.id, `${SLOTS}:active`)).length > 0);
  await doomed.kill();
  expect(await job.status()).toMatchObject({ running: 0 });
  await rig.worker(1);
  await job.finishes({ succeeded: 3, losses: 0 });
});

test('a running job goes on, through failures too, while no coordinator is up', async () => {
  await rig.worker(4);
  const job = await rig.submit({ completions: 100, width: 4, backoff: '100ms', params: { workMs: 30 } });
  await job.started(4);
  await rig.coordinator.kill();
  job.order({ '5.1': 'fail', '99.1': 'fail', '*': 'succeed' });
  await until(() => job.successes.length === 100);
  await rig.startCoordinator();
  await job.ends({ state: 'finished', succeeded: 100, failedAttempts: 2, losses: 0 });
});
