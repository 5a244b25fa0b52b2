import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { loopChecks, readiness, startLoop } from '../src/index.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A loop with an interval of a second. The test ends each pass, through `passes`. */
function start() {
  const [passes, warnings] = [[], []];
  const loop = startLoop({
    name: 'reaping',
    everyMs: 1000,
    log: { warn: ({ reason }) => warnings.push(reason) },
    pass: () => new Promise((resolve, reject) => passes.push({ resolve, reject })),
  });
  onTestFinished(loop.stop);
  return { loop, passes, warnings };
}

test('a pass starts at once, and the next an interval after its end, give or take a tenth', async () => {
  const { passes } = start();
  await vi.advanceTimersByTimeAsync(5000);
  passes[0].resolve();
  await vi.advanceTimersByTimeAsync(899);
  expect(passes).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(202);
  expect(passes).toHaveLength(2);
});

test('a pass that has more to do is followed at once', async () => {
  const { passes } = start();
  passes[0].resolve({ more: true });
  await vi.advanceTimersByTimeAsync(1);
  expect(passes).toHaveLength(2);
});

test('wakes during a pass cause one more pass after it, and none beside it', async () => {
  const { loop, passes } = start();
  loop.wake();
  loop.wake();
  expect(passes).toHaveLength(1);
  passes[0].resolve();
  await vi.advanceTimersByTimeAsync(1);
  passes[1].resolve();
  await vi.advanceTimersByTimeAsync(800);
  expect(passes).toHaveLength(2);
});

test('a run of failures is logged once, and the service is unready until a pass succeeds', async () => {
  const { loop, passes, warnings } = start();
  for (const reason of ['down', 'down', 'full']) {
    passes.at(-1).reject(new Error(reason));
    await vi.advanceTimersByTimeAsync(1101);
  }
  expect(warnings).toEqual(['down', 'full']);
  expect(await readiness(loopChecks([loop]))).toEqual({ ready: false, failing: ['reaping'] });
  passes.at(-1).resolve();
  await vi.advanceTimersByTimeAsync(1);
  expect(await readiness(loopChecks([loop]))).toEqual({ ready: true, failing: [] });
});

test('a pass that hangs is a fault', async () => {
  const { loop } = start();
  await vi.advanceTimersByTimeAsync(14_000);
  expect(loop.fault()).toBeUndefined();
  await vi.advanceTimersByTimeAsync(2000);
  expect(loop.fault()).toBe('it is stuck');
});

test('a stopped loop leaves no timer, and does not log the failure of its last pass', async () => {
  const { loop, passes, warnings } = start();
  loop.stop();
  passes[0].reject(new Error('The connection is closed'));
  await vi.advanceTimersByTimeAsync(1);
  loop.wake();
  expect([passes.length, warnings, vi.getTimerCount()]).toEqual([1, [], 0]);
});

test('a check that hangs or throws fails alone, and only its name is given', async () => {
  const answer = readiness({ redis: () => new Promise(() => {}), store: () => JSON.parse('a secret'), api() {} });
  await vi.advanceTimersByTimeAsync(2000);
  expect(await answer).toEqual({ ready: false, failing: ['redis', 'store'] });
});
