import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startByHand } from '../../src/schedules/rules/edits.ts';
import { exclusiveNamesOf, isInTheWay, requireRoom } from '../../src/schedules/rules/overlap.ts';
import { reserveRetry } from '../../src/schedules/rules/retries.ts';
import { at, createSchedule, lastRecord, span } from './schedule.ts';

test.for([
  ['skip', { outcome: 'skipped', cause: 'overlap' }, [undefined]],
  ['queue', { outcome: 'queued' }, [undefined]],
  ['replace', { outcome: 'queued' }, [true]],
  ['allow', { outcome: 'started' }, [undefined, undefined]],
])('under %s, a trigger that meets a live run is recorded as %o', ([overlap, record, replaced]) => {
  const schedule = createSchedule({ overlap });
  schedule.visit(1);
  expect(lastRecord(schedule.visit(2))).toMatchObject(record);
  expect(schedule.state.live.map((run) => run.replaced)).toEqual(replaced);
});

test('a full queue skips the trigger, and the oldest in the queue starts when the run ends', () => {
  const schedule = createSchedule({ overlap: 'queue', maxQueued: 1 });
  for (const hour of [1, 2]) schedule.visit(hour);
  expect(schedule.visit(3).opened).toMatchObject([{ ...span(2, 3), cause: 'queue_full' }]);
  schedule.end(3.5);
  expect(schedule.visit(3.5).launches).toMatchObject([{ period: span(1, 2) }]);
});

test("under skip, a trigger waits for a backfill's run", () => {
  const schedule = createSchedule();
  schedule.change(0.6, (draft) => draft.start({ id: 'old', kind: 'backfill', period: span(-5, -4), owed: [] }));
  expect(lastRecord(schedule.visit(1))).toMatchObject({ outcome: 'queued', message: 'Waiting for run "old" to end.' });
  schedule.end(1.2);
  expect(schedule.visit(1.2).launches).toMatchObject([{ period: span(0, 1) }]);
});

test('a run by hand is refused where the live runs leave no room, or one has its period', () => {
  const [skipping, allowing] = [createSchedule(), createSchedule({ overlap: 'allow' })];
  for (const schedule of [skipping, allowing]) schedule.visit(1);
  expect(() => skipping.change(1.5, (draft) => requireRoom(draft, span(-2, -1)))).toThrow('its overlap rule is skip');
  expect(() => allowing.change(1.5, (draft) => startByHand(draft, 'manual'))).toThrow('working on the same period');
  expect(allowing.change(2.5, (draft) => startByHand(draft, 'manual')).launches).toMatchObject([
    { period: span(1, 2) },
  ]);
});

test('runs share an exclusive name, and stand in the way of the next, unless they may overlap', () => {
  const found = ['skip', 'allow'].map((overlap) => {
    const { state, visit } = createSchedule({ overlap });
    visit(1);
    return [exclusiveNamesOf('books', state.rules), isInTheWay(state, state.live[0], false)];
  });
  expect(found).toEqual([
    [['schedule@books'], true],
    [[], false],
  ]);
});

test('triggers, runs by hand and retries together never pass the most live runs', () => {
  const rules = fc.constantFrom(...['skip', 'queue', 'replace', 'allow'].map((overlap) => ({ overlap })));
  const moves = fc.array(fc.constantFrom('visit', 'end', 'by hand', 'retry'), { maxLength: 30, size: 'max' });
  const property = fc.property(rules, moves, ({ overlap }, chosen) => {
    const { state, visit, end, change } = createSchedule(overlap === 'allow' ? { overlap, maxLive: 2 } : { overlap });
    for (const [step, move] of chosen.entries()) {
      const [now, id] = [1 + step * 0.4, `run ${step}`];
      const period = { start: new Date(at(-step - 2)).toISOString(), end: new Date(at(-step - 1)).toISOString() };
      try {
        if (move === 'visit') visit(now);
        if (move === 'end' && state.live[0]) end(now);
        if (move === 'by hand') change(now, (draft) => startByHand(draft, id));
        if (move === 'retry') change(now, (draft) => reserveRetry(draft, { id, generation: 1 }, { period }, false));
      } catch (error) {
        expect(error.code).toBe('exclusive_held');
      }
      expect(state.live.length).toBeLessThanOrEqual(overlap === 'allow' ? 2 : 1);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
