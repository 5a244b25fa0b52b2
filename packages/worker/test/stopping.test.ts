import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { tempDir } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { now } from '../src/clock.ts';
import { stopBy, stopNow } from '../src/dispatch/stop-orders.ts';
import { command } from '../src/task.ts';
import { prepareTask } from '../src/tasks/prepare.ts';
import { InMemoryUnit } from '../src/testing/in-memory-unit.ts';

test.each(['boundary', 'checkpoint'])(
  'a %s that is not awaited leaves no unhandled rejection when it is stopped',
  async (call) => {
    const unhandled = [];
    const note = (error) => unhandled.push(error);
    process.on('unhandledRejection', note);
    onTestFinished(() => void process.off('unhandledRejection', note));
    let attempt;
    const inMemory = new InMemoryUnit({});
    const task = prepareTask('test', async (unit) => {
      const forget = () => void (call === 'boundary' ? unit.boundary(() => 1) : unit.checkpoint(1));
      attempt.stop(stopBy('A drain', now(), now() + 60_000));
      forget();
      forget();
      while (!inMemory.hasCheckpoint) await nextTurn();
      attempt.stop(stopNow('A drain', now()));
      attempt.tick(now(), 0);
      forget();
    });
    const ending = await inMemory.attempt(task, (live) => (attempt = live));
    for (let turn = 0; turn < 10; turn++) await nextTurn();
    expect([ending.outcome, unhandled]).toEqual(['interrupted', []]);
  },
);

test('a program whose signal fires before it is launched never starts', async () => {
  const mark = join(tempDir(), 'started');
  const task = prepareTask('test', command({ program: 'touch', args: [mark] }));
  let attempt;
  function run(unit) {
    attempt.stop({ why: 'A drain', signalAt: now(), abandonAt: now() + 60_000, saveBy: now() });
    attempt.tick(now(), 0);
    return task.run(unit);
  }
  const ending = await new InMemoryUnit({}).attempt({ ...task, run }, (live) => (attempt = live));
  expect([ending.outcome, existsSync(mark)]).toEqual(['interrupted', false]);
});
