import { expect, test } from 'vitest';
import { useRig } from './rig/rig.ts';

const SEATS = 3;
const rig = useRig(SEATS);
const timedOut = { outcome: 'failed', error: { message: expect.stringMatching(/time/i) } };

/** The process that ran `job` is still there, with every seat free. */
async function expectWorkerUnharmed(job) {
  const next = await rig.submit({ completions: SEATS, width: SEATS });
  expect((await next.started(SEATS)).map(({ pid }) => pid)).toEqual(Array(SEATS).fill(job.starts[0].pid));
  await next.finishes();
}

test.for(['hold', 'ignoreSignal'])('an attempt past its timeout fails and is retried: %s', async (order) => {
  const job = await rig.submit({ attemptTimeout: '500ms' }, { '0.1': order });
  const { errors } = await job.finishes({ failedAttempts: 1, losses: 0 });
  expect(errors).toMatchObject([timedOut]);
  expect(job.records('signal')).toMatchObject([{ attempt: 1 }]);
  await expectWorkerUnharmed(job);
});

test.for([
  ['at once', {}],
  ['after an await', { workMs: 50 }],
])('a task that spins for ever %s is charged, and its neighbours are not', async ([, params]) => {
  const neighbour = await rig.submit({}, { '0.2': 'succeed' });
  await neighbour.started(1);
  // Unit 0 is a neighbour too, whose own timeout passes first, while unit 1 holds their runner.
  const job = await rig.submit(
    { completions: 2, width: 2, attemptTimeout: '1s', unitAttempts: 1, params },
    { '0.1': 'hold', 0: 'succeed', 1: 'spin' },
  );

  await job.ends({ state: 'failed', succeeded: 1, failedAttempts: 1, failedUnits: 1, losses: 0 });
  expect((await rig.client.unit(job.id, 1)).attempts.at(-1)).toMatchObject(timedOut);
  await neighbour.finishes({ losses: 0 });
  await expectWorkerUnharmed(job);
});

test('a task that spins with no timeout can still be cancelled', async () => {
  const job = await rig.submit({}, { 0: 'spin' });
  await job.started(1);
  await rig.client.cancel(job.id);
  await job.ends({ state: 'cancelled', failedAttempts: 0 });
  await expectWorkerUnharmed(job);
});

test('a task that blocks the event loop for three lease lengths runs once', async () => {
  const job = await rig.submit({ params: { blockMs: 6000 } }, { 0: 'block' });
  await job.ends({ state: 'finished', losses: 0, interruptions: 0, failedAttempts: 0 });
  expect(job.starts).toHaveLength(1);
});
