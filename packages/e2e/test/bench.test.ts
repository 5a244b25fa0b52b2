import { join } from 'node:path';
import { startProcess } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { judge, measureRow } from '../bench/harness/row.js';

const MAIN = join(import.meta.dirname, '../bench/main.js');

test.for([
  [{ atLeast: 3 }, 2, false],
  [{ atMost: 6 }, 6, true],
  [{ atMost: 49, difference: true }, 50, false],
  [{ atMost: 60, absolute: true }, 60, true],
])('the target %o is held against the best peer', ([target, figure, met]) => {
  const samples = { ours: [900, 1, 60], high: [30, 30, 30], low: [5, 15] };
  expect(judge({ target }, samples)).toMatchObject({ figure, met });
});

test('contestants take turns, and each is cleared away before the next', async () => {
  const events = [];
  const contestant = (name) => async (bench) => {
    bench.defer(() => events.push('.'));
    return events.push(name);
  };
  await measureRow({ contestants: { a: contestant('a'), b: contestant('b') } }, {}, 3, () => {});
  expect(events.join('')).toBe('a.b.b.a.a.b.');
});

test('spotbatch and every peer get through a small row with the right counts', async () => {
  const bench = startProcess(process.execPath, [MAIN, 'failing', '--scale', '0.002', '--rounds', '1', '--json']);
  expect((await bench.exited).code, bench.output).toBe(0);
  expect(Object.keys(JSON.parse(bench.stdout).results[0].medians)).toEqual([
    'spotbatch',
    'BullMQ',
    'bee-queue',
    'GroupMQ',
  ]);
});
