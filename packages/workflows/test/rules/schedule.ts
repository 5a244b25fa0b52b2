import { planJob, scheduleSpec, validate } from '@spotbatch/protocol';
import { Draft } from '../../src/schedules/rules/draft.ts';
import { newState, rulesOf } from '../../src/schedules/rules/edits.ts';
import { confirmRun, endRun } from '../../src/schedules/rules/run-outcomes.ts';
import { takeTriggers } from '../../src/schedules/rules/triggers.ts';

export const HOUR = 3_600_000;
const MIDNIGHT = Date.parse('2027-01-04T00:00Z');
const REF = { team: 'default', name: 'books' };

/** Times in these tests are hours after one midnight. */
export const at = (hours: number): number => MIDNIGHT + Math.round(hours * HOUR);
export const span = (start: number, end: number) => ({ start: at(start), end: at(end) });

/** A schedule with no Redis behind it. It is created at half past midnight, and is hourly unless `fields` say otherwise. */
export function createSchedule(fields = {}) {
  const spec = validate(scheduleSpec, { cron: '0 * * * *', job: { task: 'work' }, ...fields }, 'schedule');
  const state = newState(REF, rulesOf(spec, planJob(spec.job)), at(0.5));

  function change(hours: number, act: (draft: Draft) => unknown): Draft {
    const draft = new Draft(REF, state, at(hours));
    act(draft);
    for (const run of draft.launches) confirmRun(draft, run);
    return draft;
  }

  return {
    state,
    change,
    visit: (hours: number, oldestGap?: number) => change(hours, (draft) => takeTriggers(draft, oldestGap)),
    /** Ends the oldest live run. */
    end: (hours: number, ending = 'finished', durationMs = 1000) =>
      change(hours, (draft) => endRun(draft, state.live[0], ending, durationMs)),
  };
}

/** The latest whole record that a draft wrote. */
export const lastRecord = ({ records }: Draft) =>
  JSON.parse(records.findLast(([, text]) => typeof text === 'string')[1]);
