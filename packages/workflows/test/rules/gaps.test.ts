import { expect, test } from 'vitest';
import { setPaused } from '../../src/schedules/rules/edits.ts';
import { planNextVisit } from '../../src/schedules/rules/next-visit.ts';
import { isPaused } from '../../src/schedules/rules/timeline.ts';
import { at, createSchedule, span } from './schedule.ts';

test('triggers beyond the catch-up window are one gap, and the latest still runs', () => {
  const { state, visit } = createSchedule({ catchUpWindow: '30m' });
  const draft = visit(5.25);
  expect(draft.opened).toMatchObject([{ ...span(0, 4), cause: 'missed' }]);
  expect(draft.launches).toMatchObject([{ period: span(4, 5) }]);
  expect(state.triggers).toEqual({ started: 1, skipped: 0, missed: 4 });
});

test('a failed run leaves its period as a gap, which the next run covers and closes', () => {
  const { visit, end } = createSchedule({ gaps: 'cover' });
  visit(1);
  expect(end(1.5, 'failed').opened).toMatchObject([{ ...span(0, 1), cause: 'failed' }]);
  expect(visit(2, at(0)).launches).toMatchObject([{ period: span(0, 2) }]);
  expect(end(2.5).closed).toEqual([span(0, 2)]);
});

test('the triggers of a pause become a gap, though no scheduler came until after it', () => {
  const { change, visit } = createSchedule({ catchUpWindow: '1d' });
  change(0.6, (draft) => setPaused(draft, true));
  change(3.1, (draft) => setPaused(draft, false));
  expect(visit(3.2)).toMatchObject({ opened: [{ ...span(0, 3), cause: 'paused' }], launches: [] });
});

test('a schedule pauses itself only after its failures in a row', () => {
  const { state, visit, end } = createSchedule({ pauseAfterFailures: 2 });
  const paused = ['failed', 'finished', 'failed', 'failed'].map((ending, hour) => {
    visit(hour + 1);
    end(hour + 1.5, ending);
    return isPaused(state);
  });
  expect(paused).toEqual([false, false, false, true]);
});

test('a schedule is next visited at its trigger, or within seconds while a trigger waits', () => {
  const { state, visit, change } = createSchedule({ overlap: 'queue' });
  const visits = [1, 2].map((hour) => {
    visit(hour);
    change(hour, planNextVisit);
    return state.wakeAt;
  });
  expect(visits).toEqual([at(2), at(2) + 2000]);
});
