import { expect, test } from 'vitest';
import { summarise } from '../../src/schedules/rules/summary.ts';
import { findWarnings } from '../../src/schedules/rules/warnings.ts';
import { at, createSchedule, HOUR } from './schedule.ts';

const MINUTE = HOUR / 60;

/** A schedule whose hourly runs took these minutes each, and ended as given. */
function afterRuns(runs: [minutes: number, ending?: string][], fields = {}) {
  const { state, visit, end } = createSchedule(fields);
  for (const [hour, [minutes, ending]] of runs.entries()) {
    visit(hour + 1);
    end(hour + 1 + minutes / 60, ending, minutes * MINUTE);
  }
  return { state, warnings: findWarnings(summarise(state, 0), at(runs.length + 0.99)) };
}

test('a trigger is overdue from a minute on', () => {
  const summary = summarise(createSchedule().state, 0);
  expect(findWarnings(summary, at(1) + MINUTE - 1)).toEqual({});
  expect(findWarnings(summary, at(1) + MINUTE).overdue).toContain('overdue by 1m');
});

test('a run is slow from 80% of the interval on, unless runs may overlap', () => {
  expect(afterRuns([[47]]).warnings).toEqual({});
  expect(afterRuns([[48]]).warnings).toEqual({ slow: 'The latest run took 48m, 80% of the interval of 1h.' });
  expect(afterRuns([[59]], { overlap: 'allow' }).warnings).toEqual({});
});

test('a quick failure does not make a slow schedule look fast, and a slow failure counts', () => {
  const { state, warnings } = afterRuns([[50], [55, 'failed'], [1, 'failed']]);
  expect(state.durations.map(([, ms]) => ms / MINUTE)).toEqual([50, 55]);
  expect(warnings.slow).toContain('took 55m');
});

test('runs that grow steadily warn before they are slow, and steady runs do not', () => {
  // The latest run took 32 minutes, so one takes the hour 14 triggers after it, and almost an hour has passed since.
  const minutes = Array.from({ length: 12 }, (_, hour) => 10 + 2 * hour);
  expect(afterRuns(minutes.map((taken) => [taken])).warnings).toEqual({
    growing: expect.stringContaining('in about 13h'),
  });
  expect(afterRuns(minutes.map(() => [30])).warnings).toEqual({});
});
