import { join } from 'node:path';
import { Spotbatch } from '@spotbatch/sdk';
import { findProgram, isRunning, startProcess, tempDir, until } from '@spotbatch/testbed';
import { checkTask, runUnit } from 'spotbatch/testing';
import { command } from 'spotbatch/worker';
import { test as anyTest, expect } from 'vitest';

const test = anyTest.skipIf(!findProgram('python3') && !process.env.CI);
const CLI = join(import.meta.dirname, '../../packages/cli/bin/spotbatch.js');
const [SCRIPT, JOB] = ['train.py', 'job.yaml'].map((name) => join(import.meta.dirname, '../python', name));
const train = command({ program: 'python3', args: [SCRIPT], resumable: true, env: { STEP_SECONDS: '0' } });

test('training survives SIGKILL and SIGTERM of its workers, with the result of an undisturbed run', {
  timeout: 180_000,
}, async (context) => {
  const cwd = tempDir();
  const spotbatch = (args: string[], env = {}) => {
    const started = startProcess(process.execPath, [CLI, ...args], { cwd, env: { TMPDIR: cwd, ...env } });
    context.onTestFinished(() => void started.kill());
    return started;
  };
  const [, url] = await spotbatch(['dev', '--port', '0', '--token', 'the-token-of-this-test']).printed(
    /ready at (\S+)/,
  );
  const client = new Spotbatch({ url, token: 'the-token-of-this-test' });
  const startWorker = (STEP_SECONDS: string) =>
    spotbatch(['worker', '--task', 'train', '--resumable', '--lease', '3s', '--', 'python3', SCRIPT], { STEP_SECONDS });
  const beginnings = async (worker) => {
    await worker.printed(/begins at[\s\S]*begins at/);
    const lines = [...worker.output.matchAll(/process (\d+) begins at step (\d+)/g)];
    return { pids: lines.map(([, pid]) => Number(pid)), steps: lines.map(([, , step]) => Number(step)).sort() };
  };

  const killed = startWorker('0.1');
  await spotbatch(['submit', JOB, '--id', 'sweep']).exited;
  const first = await beginnings(killed);
  await until(async () => (await client.get('sweep')).checkpoints.saves >= 2);
  await killed.kill();
  await until(() => !first.pids.some(isRunning));

  const drained = startWorker('0.1');
  const second = await beginnings(drained);
  expect(Math.min(...second.steps)).toBeGreaterThan(0);
  expect(await drained.stop()).toMatchObject({ code: 0 });
  expect(second.pids.filter(isRunning)).toEqual([]);
  const stoppedAt = [...drained.output.matchAll(/stopped at step (\d+)/g)].map(([, step]) => Number(step)).sort();

  const last = await beginnings(startWorker('0'));
  expect(last.steps).toEqual(stoppedAt);
  expect(await client.wait('sweep')).toMatchObject({
    state: 'finished',
    failedAttempts: 0,
    losses: 2,
    interruptions: 2,
  });
  for await (const { item, result } of client.results('sweep')) {
    expect(result).toEqual((await runUnit(train, { item, params: { steps: 2000 } })).result);
    expect(result.accuracy).toBeGreaterThan(0.9);
  }
});

test('the testing kit finds the script resumable', async () => {
  const { result } = await checkTask(train, { item: 0.03, params: { steps: 50 }, maxBoundaries: 3 });
  expect(result.weights).toHaveLength(4);
});
