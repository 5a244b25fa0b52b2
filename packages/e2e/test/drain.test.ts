import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { indexesOf } from './rig/job.ts';
import { useRig } from './rig/rig.ts';

const rig = useRig();
const SHORT_DRAIN = ['--drain-timeout', '2s'];

const listed = (worker) => until(async () => (await rig.client.workers()).find(({ pid }) => pid === worker.pid));
const unlisted = (worker) => until(async () => !(await rig.client.workers()).some(({ pid }) => pid === worker.pid));

test('on SIGTERM a worker claims nothing more, and work that finishes still counts', async () => {
  const worker = await rig.worker(2);
  const job = await rig.submit({ task: 'plain', completions: 4, width: 2 });
  await job.started(2);
  worker.signal('SIGTERM');
  await until(async () => (await listed(worker)).state === 'draining');
  job.order({ '*': 'succeed' });
  expect(await worker.exited).toMatchObject({ code: 0 });
  expect(await job.status()).toMatchObject({ succeeded: 2, running: 0, interruptions: 0, losses: 0 });
  expect(indexesOf(job.starts)).toEqual([0, 1]);
  await unlisted(worker);
});

test.for(['hold', 'ignoreSignal', 'spin'])(
  'by its deadline it hands back what is left, uncharged: %s',
  async (order) => {
    const worker = await rig.worker(1, { args: SHORT_DRAIN });
    const job = await rig.submit({ task: 'longStopTimeout' }, { 0: order });
    await job.started(1);
    expect(await worker.stop()).toMatchObject({ code: 0 });
    expect(await job.status()).toMatchObject({
      succeeded: 0,
      running: 0,
      interruptions: 1,
      failedAttempts: 0,
      losses: 0,
    });
  },
);

test.for(['cut', 'blackHole'])('SIGTERM ends a worker and a coordinator that cannot reach Redis: %s', async (fault) => {
  const { proxy, env } = await rig.proxy();
  const [worker, coordinator] = await Promise.all([
    rig.worker(2, { env, args: SHORT_DRAIN }),
    rig.system.coordinator({ env }),
  ]);
  const job = await rig.submit({ task: 'longStopTimeout' });
  await job.started(1);
  proxy[fault]();
  // A process that the signal itself had ended would have no exit code.
  const exits = await Promise.all([worker.stop(), coordinator.stop()]);
  expect(exits).toMatchObject([{ signal: null }, { signal: null }]);
});

test('a worker is listed with its work, and can be drained from afar', async () => {
  const worker = await rig.worker(3, { args: ['--fleet', 'spot-a', ...SHORT_DRAIN] });
  const job = await rig.submit({ completions: 2, width: 2 });
  await job.started(2);
  const entry = await until(async () => (await listed(worker)).running === 2 && listed(worker));
  expect(entry).toMatchObject({
    fleet: 'spot-a',
    concurrency: 3,
    state: 'working',
    tasks: expect.arrayContaining(['shortLease']),
  });

  await Promise.all([rig.worker(2), rig.client.drain(entry.id)]);
  expect(await worker.exited).toMatchObject({ code: 0 });
  await job.finishes({ interruptions: 2, losses: 0 });
  await unlisted(worker);
  await expect(rig.client.drain(entry.id)).rejects.toMatchObject({ code: 'not_found' });
});

test('a worker that dies as it is told to drain leaves the list, and its units run elsewhere', async () => {
  const worker = await rig.worker(2);
  const job = await rig.submit({ completions: 2, width: 2 });
  await job.started(2);
  await Promise.all([rig.client.drain((await listed(worker)).id), worker.kill(), rig.worker(2)]);
  await job.finishes({ losses: 2 });
  await unlisted(worker);
});
