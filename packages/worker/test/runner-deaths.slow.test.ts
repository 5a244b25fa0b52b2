// The dispatcher's end of a real runner, when that runner or its launcher dies at an awkward moment.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { relayLogger, settingsOf } from '@spotbatch/runtime';
import { processState, tempDir, treeOf, until } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { NEVER, now } from '../dist/clock.js';
import { LiveAttempt } from '../dist/dispatch/live-attempt.js';
import { FunctionRunner } from '../dist/runners/functions/function-runner.js';
import { GuardedProcess } from '../dist/runners/functions/guarded-process.js';
import { spawnRunner } from '../dist/runners/functions/spawn-runner.js';

/** An attempt of this function, on a new runner that it has to itself. */
async function startAlone(source: string) {
  const file = join(tempDir('runner'), 'tasks.mjs');
  writeFileSync(file, `export default { task: ${source} };`);
  const log = relayLogger({ level: 'silent', bindings: {} }, () => {});
  const runner = new FunctionRunner({ file, echo: false, log: settingsOf(log) }, log);
  onTestFinished(() => runner.kill());
  const [task] = (await runner.loaded).tasks;
  runner.send({ type: 'serve', task: task.name, team: 'team', facts: {} });
  await until(() => runner.isAvailable);
  const description = { team: 'team', id: 'job', params: '{}', plan: { attemptTimeoutMs: null } };
  const job = { number: 1, task, description, runUntil: NEVER, ended() {} };
  const attempt = new LiveAttempt(job, { index: 0, attempt: 1, fence: 1 });
  runner.start([attempt]);
  return { runner, attempt };
}

test("an attempt is not charged when its runner is killed at a drain's deadline", async () => {
  const { runner, attempt } = await startAlone('() => new Promise(() => {})');
  runner.retireBy(now());
  await runner.gone;
  expect(attempt.ending).toMatchObject({ outcome: 'interrupted' });
});

test('a success on a retiring runner counts, although the runner dies just after it', async () => {
  const { runner, attempt } = await startAlone('() => void setImmediate(() => process.exit(1))');
  runner.retire();
  await runner.gone;
  expect(attempt.ending).toMatchObject({ outcome: 'succeeded' });
});

test('a runner whose launcher dies while it is suspended goes on when its lease is renewed', async () => {
  const guarded = new GuardedProcess(spawnRunner(false));
  onTestFinished(() => guarded.kill());
  const isSuspended = () => processState(guarded.child.pid) === 'T';
  const launchers = () => treeOf(process.pid, /^task-launcher|launcher-process\.js$/);
  guarded.allowUntil(now());
  await until(isSuspended);
  const [first] = launchers();
  process.kill(first, 'SIGKILL');
  await until(() => launchers().some((pid) => pid !== first), { intervalMs: 0 });
  guarded.allowUntil(NEVER);
  await until(() => !isSuspended(), { timeoutMs: 15_000 });
  expect(processState(guarded.child.pid)).toMatch(/[RSD]/);
});
