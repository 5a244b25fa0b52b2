import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { startWorker, submit } from './rig/runners.ts';
import { useTeams } from './rig/teams.ts';

const { rig, team } = useTeams();
const UNHARMED = { state: 'finished', failedAttempts: 0, losses: 0, errors: [] };
const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=128' } };

test.for([
  ['rejection', /A secret/],
  ['exception', /A secret/],
  ['exit', /exited with code 3/],
  ['segfault', /SIGSEGV/],
  ['heap', /heap is out of memory/],
  ['loop', /attemptTimeout/],
])('a poison fails its own attempt with its cause, and costs others nothing: %s', async ([poison, cause]) => {
  const [poisoned, other] = await Promise.all([team(), team(), startWorker(rig, 16, SMALL_HEAP)]);
  const strangers = [
    await submit(rig, { task: 'wait' }, other.client),
    await submit(rig, { task: 'program' }, other.client),
  ];
  const neighbour = await submit(rig, { task: 'wait', completions: 2, width: 2, maxLosses: 1 }, poisoned.client);
  await Promise.all([...strangers.map((job) => job.started()), neighbour.started(2)]);
  const timeout = poison === 'loop' && { attemptTimeout: '2s' };
  const job = await submit(rig, { task: 'wait', items: [poison], retryBudget: 1, ...timeout }, poisoned.client);
  await job.started();
  job.arm();

  const { errors, ...status } = await job.ended();
  expect(status).toMatchObject({ state: 'failed', reason: 'retry_budget_spent', failedAttempts: 1, losses: 0 });
  expect(errors[0].error.message).toMatch(cause);
  for (const innocent of [neighbour, ...strangers]) {
    innocent.release();
    expect(await innocent.ended()).toMatchObject(UNHARMED);
    expect(JSON.stringify(await innocent.unit())).not.toMatch(cause);
  }
  expect(strangers.map((stranger) => stranger.starts().length)).toEqual([1, 1]);
});

test('one poison among many attempts is found in a few rounds, and never meets the same crowd again', async () => {
  await startWorker(rig, 20);
  const items = range(20).map((index) => (index === 7 ? 'exception' : 'harmless'));
  const job = await submit(rig, { task: 'wait', items, width: 20, unitAttempts: 1 });
  await job.started(20);
  job.arm();
  await until(async () => (await job.status()).failedUnits === 1);
  job.release();
  expect(await job.ended()).toMatchObject({ succeeded: 19, failedAttempts: 1, losses: 0 });
  expect((await job.unit(7)).attempts.length).toBeLessThanOrEqual(4);
});

test.for(['exception', 'loop'])('an attempt is not charged for what an earlier one left behind: %s', async (poison) => {
  await startWorker(rig);
  const job = await submit(rig, { task: 'leaveTrap', items: [poison, 'harmless'], width: 1, attemptTimeout: '3s' });
  expect(await job.ended()).toMatchObject({ ...UNHARMED, interruptions: 1 });
});

test('a unit that spins with no timeout gets its neighbours moved, and a warning; it can be cancelled', async () => {
  await startWorker(rig);
  const neighbour = await submit(rig, { task: 'wait' });
  await neighbour.started();
  const job = await submit(rig, { task: 'wait', items: ['loop'] });
  await job.started();
  job.arm();

  const [warning] = await until(async () => (await job.status()).warnings.at(0) && (await job.status()).warnings);
  expect(warning).toMatch(/^Unit 0 has not yielded to the event loop for/);
  neighbour.release();
  expect(await neighbour.ended()).toMatchObject({ ...UNHARMED, warnings: [] });
  await rig.client.cancel(job.id);
  expect(await job.ended()).toMatchObject({ state: 'cancelled', failedAttempts: 0, warnings: [] });
});

test('a sibling that has finished is counted while another blocks their runner', async () => {
  await startWorker(rig);
  const job = await submit(rig, { task: 'siblings', completions: 2, width: 2 });
  await job.started(2);
  job.arm();
  await until(async () => (await job.status()).succeeded === 1);
  job.release();
  expect(await job.ended()).toMatchObject({ ...UNHARMED, interruptions: 0 });
});

test('a SIGKILL during a long synchronous step restores the checkpoint taken before it', async () => {
  const worker = await startWorker(rig);
  const job = await submit(rig, { task: 'saveThenBlock' });
  await until(async () => (await rig.client.checkpoints.list(job.id)).items.length > 0);
  await Promise.all([worker.kill(), startWorker(rig)]);
  await job.ended();
  expect(await job.unit()).toMatchObject({ state: 'succeeded', result: 'before the long step' });
});

test('a runner whose transfer thread ends is replaced, and its unit resumes uncharged', async () => {
  await startWorker(rig);
  const job = await submit(rig, { task: 'endTransferThread' });
  expect(await job.ended()).toMatchObject({ state: 'finished', failedAttempts: 0, losses: 0 });
  const { result } = await job.unit();
  expect(result).toEqual({ firstRunner: expect.any(Number), nextRunner: expect.any(Number) });
  expect(result.nextRunner).not.toBe(result.firstRunner);
});
