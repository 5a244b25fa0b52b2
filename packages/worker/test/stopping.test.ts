import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { tempDir } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { stopBy } from '../dist/attempt/stop.js';
import { attemptOf } from '../dist/attempt/unit-view.js';
import { now } from '../dist/clock.js';
import { command } from '../dist/task.js';
import { prepareTask } from '../dist/tasks/prepare.js';
import { Disturbance } from '../dist/testing/disturbance.js';
import { Trial } from '../dist/testing/trial.js';

test.each([
  ['boundary', 'a worker'],
  ['checkpoint', 'a worker'],
  ['boundary', 'the testing kit'],
  ['checkpoint', 'the testing kit'],
])('a %s that is not awaited leaves no unhandled rejection when %s stops it', async (call, where) => {
  const unhandled = [];
  const note = (error) => unhandled.push(error);
  process.on('unhandledRejection', note);
  onTestFinished(() => void process.off('unhandledRejection', note));
  const trial = new Trial({});
  const task = prepareTask('test', async (unit) => {
    const forget = () => void (call === 'boundary' ? unit.boundary(() => 1) : unit.checkpoint(1));
    const attempt = attemptOf(unit);
    attempt.stop(stopBy('A drain', now(), now() + 60_000));
    forget();
    forget();
    while (!trial.hasCheckpoint) await nextTurn();
    attempt.stop({ ...attempt.order, signalAt: now() });
    attempt.tick(now());
    forget();
  });
  const ending = await trial.attempt(where === 'a worker' ? task : new Disturbance(task).task);
  for (let turn = 0; turn < 10; turn++) await nextTurn();
  expect([ending.outcome, unhandled]).toEqual(['interrupted', []]);
});

test('a program whose signal fires before it is launched never starts', async () => {
  const mark = join(tempDir(), 'started');
  const task = prepareTask('test', command({ program: 'touch', args: [mark] }));
  function run(unit) {
    const attempt = attemptOf(unit);
    attempt.stop({ why: 'A drain', signalAt: now(), abandonAt: now() + 60_000, saveBy: now() });
    attempt.tick(now());
    return task.run(unit);
  }
  const ending = await new Trial({}).attempt({ ...task, run });
  expect([ending.outcome, existsSync(mark)]).toEqual(['interrupted', false]);
});
