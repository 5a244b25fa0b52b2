import { expect, test } from 'vitest';
import { LiveAttempt } from '../src/dispatch/live-attempt.ts';
import { stopBy } from '../src/dispatch/stop-orders.ts';

const TICK_MS = 50;
const INTERRUPTED = { type: 'ended', outcome: 'interrupted', error: { name: 'Interruption', message: 'Signalled' } };

/** An attempt that started at time 0, on a runner that only notes what it is told. */
function started({ attemptTimeoutMs = null, onError = [], ...runnerFacts } = {}) {
  let at = 0;
  const told = [];
  const tell = (what) => () => told.push(`${what} at ${at}`);
  const runner = {
    silentMs: 0,
    busyMs: 0,
    wasSharedSince: () => false,
    suspendsAt: () => Number.POSITIVE_INFINITY,
    tellToStop: tell('stop'),
    abort: tell('abort'),
    abandon: tell('abandon'),
    ...runnerFacts,
  };
  const owner = { task: { onError, stopTimeout: 25_000 }, description: { plan: { attemptTimeoutMs } }, ended() {} };
  const attempt = new LiveAttempt(owner, { index: 0, attempt: 1, fence: 1 });
  attempt.place(runner, 0);
  const runUntil = (end) => {
    while (at < end) {
      at += TICK_MS;
      attempt.tick(at, TICK_MS);
    }
  };
  return { attempt, runner, told, runUntil };
}

test('an order to stop is passed on at once, the signal follows near the deadline, and then the attempt is given up on', () => {
  const { attempt, told, runUntil } = started();
  attempt.stop(stopBy('A drain', 0, 20_000));
  attempt.stop(stopBy('A later order', 0, 60_000));
  runUntil(60_000);
  expect(told).toEqual(['stop at 0', 'abort at 18000', 'abandon at 20000']);
  expect(attempt.ending).toMatchObject({ outcome: 'interrupted', error: { message: 'A drain' } });
});

test('time spent suspended does not count towards a timeout', () => {
  const { runner, told, runUntil } = started({ attemptTimeoutMs: 10_000, suspendsAt: () => 8000 });
  runUntil(68_000);
  runner.suspendsAt = () => Number.POSITIVE_INFINITY;
  runUntil(70_000);
  expect(told).toEqual(['stop at 70000', 'abort at 70000']);
});

test.each([
  ['alone on a busy runner', false, 1000, { outcome: 'failed', error: { code: 'attempt_timeout' } }],
  ['beside others that only waited', true, 50, { outcome: 'failed', error: { code: 'attempt_timeout' } }],
  ['beside others on a busy runner', true, 300, { outcome: 'interrupted', shareLimit: 1 }],
])('a timeout %s', (_, isShared, busyMs, ending) => {
  const { attempt, runner, runUntil } = started({ attemptTimeoutMs: 1000, wasSharedSince: () => isShared });
  runner.busyMs = busyMs;
  runUntil(1000);
  attempt.hear(INTERRUPTED);
  expect(attempt.ending).toMatchObject(ending);
});

test("a task's rules apply to its timeouts", () => {
  const { attempt, runUntil } = started({
    attemptTimeoutMs: 1000,
    onError: [{ codes: ['attempt_timeout'], action: 'fail-unit' }],
  });
  runUntil(5000);
  expect(attempt.ending).toMatchObject({ outcome: 'failed', action: 'fail-unit' });
});

test.each([
  [1, 1],
  [4, 1],
  [5, 2],
  [200, 50],
])('of %i attempts on a runner that crashed, at most %i share one again', (suspects, shareLimit) => {
  const { attempt } = started();
  attempt.interruptToRunApart('Its runner crashed', suspects);
  expect(attempt.ending).toMatchObject({ outcome: 'interrupted', shareLimit });
});
