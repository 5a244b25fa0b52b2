import { describe, expect, test } from 'vitest';
import { colorOf } from '../src/display/states.tsx';
import { cellsOf } from '../src/job/unit-map-cells.ts';
import { stateOf } from '../src/schedules/trigger-strip.tsx';
import { unsavedSince } from '../src/unit/timeline.tsx';

describe('the map of units', () => {
  const job = { team: 'pay', id: 'nightly@02:00' };
  const cell = (counts) => ({ succeeded: 0, running: 0, waiting: 0, failed: 0, pending: 0, ...counts });
  const draw = (from, to, cellSize, ...cells) => cellsOf(job, { from, to, cellSize, cells: cells.map(cell) });

  test('a cell zooms in on its own units, and the last cell ends with the map', () => {
    expect(draw(1000, 2500, 1000, { succeeded: 990, running: 10 }, { pending: 500 })).toMatchObject([
      {
        path: '/jobs/pay/nightly%4002%3A00?from=1000&to=2000',
        text: 'Units 1,000 to 1,999: 990 succeeded, 10 running',
      },
      { path: '/jobs/pay/nightly%4002%3A00?from=2000&to=2500', text: 'Units 2,000 to 2,499: 500 pending' },
    ]);
  });

  test('a cell of one unit links to that unit', () => {
    expect(draw(7, 8, 1, { failed: 1 })).toMatchObject([
      { path: '/jobs/pay/nightly%4002%3A00/units/7', text: 'Unit 7: failed' },
    ]);
  });

  test('bands are in proportion, but one failure in a million fills half of its cell', () => {
    const [partly, failing] = draw(0, 2e6, 1e6, { succeeded: 25e4, pending: 75e4 }, { succeeded: 999_999, failed: 1 });
    expect(partly.background).toContain(`${colorOf('succeeded')} 0 25%, ${colorOf('pending')} 0 100%`);
    expect(failing.background).toContain(`${colorOf('succeeded')} 0 49.9`);
    expect(failing.background).toContain(`${colorOf('failed')} 0 100%`);
  });
});

test.each([
  ['lost', ['10:01', '10:02'], '10:02'],
  ['failed', undefined, '10:00'],
  ['interrupted', [], '10:00'],
  ['succeeded', ['10:01'], undefined],
  [null, ['10:01'], undefined],
])('an attempt whose outcome is %s, with saves at %j, has work to redo from %s', (outcome, times, since) => {
  expect(unsavedSince({ outcome, startedAt: '10:00', saves: times && { times } })).toBe(since);
});

test.each([
  ['started', 'live', 'running'],
  ['started', 'replaced', 'cancelled'],
  ['started', 'failed', 'failed'],
  ['missed', null, 'missed'],
])('a trigger that was %s, whose run is %s, is drawn as %s', (outcome, run, state) => {
  expect(stateOf({ outcome, run })).toBe(state);
});
