import { realpathSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { isRunning, signalWholeService, treeOf, until } from '@spotbatch/testbed';
import { describe, expect, onTestFinished, test } from 'vitest';
import { range } from './rig/job.ts';
import { eventsOf, startWorker, submit } from './rig/runners.ts';
import { useTeams } from './rig/teams.ts';

const { rig, team } = useTeams();
const runnersOf = (job) => new Set(job.starts().map(({ runner }) => runner));
const eventNamesOf = (runner: number) => eventsOf(rig, { runner }).map(({ event }) => event);

describe.skipIf(availableParallelism() < 2)('on several cores', () => {
  test.for([{ awaitsFirst: false }, { awaitsFirst: true }])(
    'units that compute get a runner for each: %j',
    async (params) => {
      await startWorker(rig);
      const job = await submit(rig, { task: 'compute', completions: 1000, width: 8, params });
      await until(() => runnersOf(job).size >= 2);
      job.release();
      expect(await job.ended()).toMatchObject({ state: 'finished', interruptions: 0 });
      expect(runnersOf(job).size).toBeLessThanOrEqual(availableParallelism());
    },
  );

  test('resumable units that come to compute on one runner move apart, and redo no step', async () => {
    await startWorker(rig);
    const job = await submit(rig, { task: 'train', completions: 2, width: 2 });
    await job.started(2);
    job.arm();
    await until(() => runnersOf(job).size === 2);
    job.release();
    expect(await job.ended()).toMatchObject({ state: 'finished', failedAttempts: 0 });
    for (const index of range(2)) {
      const steps = eventsOf(rig, { event: 'step', job: job.id, index }).map(({ step }) => step - 1);
      expect(steps).toEqual(range(steps.length));
    }
  });
});

test('a runner serves one task for one team, from job to job, and is set up once', async () => {
  const [first, second] = await Promise.all([team(), team(), startWorker(rig)]);
  const runnerFor = async (task, { client }) => {
    const job = await submit(rig, { task }, client);
    job.release();
    await job.ended();
    return (await job.unit()).result;
  };
  const runner = await runnerFor('wait', first);
  expect(await runnerFor('wait', first)).toBe(runner);
  expect(new Set([runner, await runnerFor('wait', second), await runnerFor('waitLong', first)]).size).toBe(3);
  expect(eventNamesOf(runner)).toEqual(['setup', 'start', 'start']);
  expect(eventsOf(rig, { runner })[0]).toMatchObject({ task: 'wait', team: first.name });
});

test.for([
  ['the worker', (worker) => worker.signal('SIGTERM')],
  ['every process', signalWholeService],
])("after SIGTERM to %s, attempts finish, and then teardown and the task's own handlers run", async ([, signal]) => {
  const worker = await startWorker(rig);
  const job = await submit(rig, { task: 'wait' });
  const [{ runner }] = await job.started();
  signal(worker);
  await worker.printed(/draining/);
  job.release();
  expect(await worker.exited).toMatchObject({ code: 0 });
  expect(await job.status()).toMatchObject({ state: 'finished', interruptions: 0 });
  expect(eventNamesOf(runner)).toEqual(['setup', 'start', 'teardown', 'SIGTERM', 'exit']);
});

test('a function whose child is signalled by a shutdown has not succeeded', async () => {
  const worker = await startWorker(rig);
  const job = await submit(rig, { task: 'runChild' });
  const { pid } = await until(() => eventsOf(rig, { event: 'child', job: job.id })[0]);
  // By its second child the program has set its trap, and by its twentieth the launcher has seen that.
  const children = new Set();
  await until(() => treeOf(pid).some((child) => children.add(child).size > 20));
  signalWholeService(worker);
  await worker.exited;
  expect(await job.status()).toMatchObject({ succeeded: 0, interruptions: 1, failedAttempts: 0 });
});

test.for([
  ['a cancel', (_, job) => rig.client.cancel(job.id)],
  ['a killed worker', (worker) => worker.kill()],
])('no process that a function started outlives %s', async ([, strike]) => {
  const worker = await startWorker(rig);
  const job = await submit(rig, { task: 'leaveChild' });
  const { pid, runner } = await until(() => eventsOf(rig, { event: 'child', job: job.id })[0]);
  expect([pid, runner].every(isRunning)).toBe(true);
  await strike(worker, job);
  await until(() => ![pid, runner].some(isRunning));
});

test('a setup that throws fails attempts with its error, and other tasks go on', async () => {
  await startWorker(rig);
  const job = await submit(rig, { task: 'unprepared', retryBudget: 2 });
  expect(await job.ended()).toMatchObject({
    state: 'failed',
    errors: Array(2).fill({ error: { message: 'The model is missing' } }),
  });
  const next = await submit(rig, { task: 'chdir', params: { to: '/' } });
  expect(await next.ended()).toMatchObject({ state: 'finished' });
});

test('a failed attempt leaves no child to work on beside its retry', async () => {
  await startWorker(rig);
  const job = await submit(rig, { task: 'failWithChild', retryBudget: 2 });
  await job.ended();
  const children = eventsOf(rig, { event: 'child', job: job.id });
  expect(new Set(children.map(({ runner }) => runner)).size).toBe(2);
  await until(() => !children.some(({ pid }) => isRunning(pid)));
});

test("a task's SIGTERM handler gets as long as the drain allows", async () => {
  const worker = await startWorker(rig, 1, { env: { FLUSH_MS: '6000' } });
  const job = await submit(rig, { task: 'wait' });
  job.release();
  await job.ended();
  await worker.stop();
  expect(eventNamesOf(job.starts()[0].runner).slice(-2)).toEqual(['SIGTERM', 'exit']);
});

test('a setup that never ends shows in the status, and gives up its seats to other jobs', async () => {
  const worker = await startWorker(rig, 2);
  const job = await submit(rig, { task: 'neverPrepared', completions: 2, width: 2 });
  expect(await until(async () => (await job.status()).warnings[0])).toMatch(/^Unit 0 has waited .* for a runner/);
  const [hanging] = treeOf(worker.pid, /spotbatch-runner/);
  const other = await submit(rig, { task: 'chdir', params: { to: '/' } });
  expect(await other.ended()).toMatchObject({ state: 'finished' });
  await rig.client.cancel(job.id);
  expect(await job.ended()).toMatchObject({ state: 'cancelled', failedAttempts: 0 });
  await until(() => !isRunning(hanging));
});

test('new runners get the code that the worker started with, and outlast a time in which it cannot load', async () => {
  const [file, outage] = ['changing.ts', 'outage'].map((name) => join(rig.system.dir, name));
  const source = (version) => `import { existsSync } from 'node:fs';
    if (existsSync(${JSON.stringify(outage)})) throw new Error('The database is down');
    export default { first: () => '${version}', second: () => '${version}' };`;
  writeFileSync(file, source('old'));
  const worker = await rig.system.worker(file, 2);
  onTestFinished(async () => void (await worker.kill()));
  await (await submit(rig, { task: 'first' })).ended();

  writeFileSync(file, source('new'));
  writeFileSync(outage, '');
  const job = await submit(rig, { task: 'second' });
  await worker.printed(/The database is down/);
  rmSync(outage);
  expect(await job.ended()).toMatchObject({ state: 'finished', failedAttempts: 0 });
  expect((await job.unit()).result).toBe('old');
});

test("a task can change its working directory, and another's stays", async () => {
  await startWorker(rig);
  const other = await team();
  const cwdAfter = async (to, client) => {
    const job = await submit(rig, { task: 'chdir', params: { to } }, client);
    await job.ended();
    return (await job.unit()).result;
  };
  expect(await cwdAfter('/', rig.client)).toBe('/');
  expect(await cwdAfter('.', other.client)).toBe(realpathSync(rig.system.dir));
});

test('a runner outlives its launcher, and is still ended with its worker', async () => {
  const worker = await startWorker(rig);
  const job = await submit(rig, { task: 'wait', items: ['loop'] });
  const [{ runner }] = await job.started();
  const launcherOf = () => treeOf(worker.pid).find((pid) => ![worker.pid, runner].includes(pid) && isRunning(pid));
  const launcher = launcherOf();
  process.kill(launcher, 'SIGKILL');
  job.arm();
  await until(async () => launcherOf() !== launcher && (await job.status()).warnings.length > 0);
  expect(job.starts()).toHaveLength(1);
  await worker.kill();
  await until(() => !isRunning(runner));
});
