import { periodOf } from '@spotbatch/calendar';
import { expect, test } from 'vitest';
import { planBackfill, readRange } from '../../src/schedules/rules/backfill-plan.ts';
import { advanceBackfill, isBackfillDue } from '../../src/schedules/rules/backfill-runs.ts';
import { at, createSchedule, span } from './schedule.ts';

const { rules } = createSchedule().state;
const periods = (...ends: number[]) => ends.map((end) => periodOf(span(end - 1, end)));

test('a range is widened to whole periods, and stops at the latest complete one', () => {
  expect(planBackfill(rules, at(3.5), span(0.5, 3.5))).toMatchObject({ total: 3, periods: periods(1, 2, 3) });
  expect(planBackfill(rules, at(3.5), span(3.1, 3.5))).toEqual({ total: 0, periods: [] });
});

test("of gaps, a failed run's is one period, and missed triggers are a period each", () => {
  const grid = JSON.stringify({ timing: rules.timing, since: 0 });
  const gaps = [
    { ...span(0, 2), cause: 'failed' },
    { ...span(4, 8), cause: 'missed', grid },
  ];
  const plan = planBackfill(rules, at(9), span(1, 5.5), gaps);
  expect(plan).toMatchObject({ total: 3, periods: [periodOf(span(0, 2)), ...periods(5, 6)] });
});

test('a range that is empty or spans over five years is refused', () => {
  expect(() => readRange({ from: '2027-01-05T00:00:00Z' }, rules, at(1))).toThrow('must come before the present');
  expect(() => planBackfill(rules, at(1), { start: 0, end: at(1) })).toThrow('at most 5 years');
});

test('a backfill runs its periods in turn, lets a due trigger go first, and then ends', () => {
  const { state, change, visit, end } = createSchedule();
  state.backfill = { ...planBackfill(rules, at(0.5), span(-2, 0)).backfill, id: 'one' };
  const step = (hours: number) =>
    change(hours, (draft) => isBackfillDue(draft) && advanceBackfill(draft, undefined, 'x')).launches.map(
      ({ period }) => period,
    );
  expect([step(0.6), step(0.7)]).toEqual([[span(-2, -1)], []]);
  end(0.9);
  expect(step(1)).toEqual([]);
  visit(1);
  end(1.1);
  expect(step(1.2)).toEqual([span(-1, 0)]);
  end(1.3, 'failed');
  step(1.4);
  expect(state.backfill).toMatchObject({ state: 'ended', total: 2, started: 2, finished: 1, failed: 1 });
});
