import { describe, expect, test } from 'vitest';
import { backfillBody, dismissBody, jobsQuery, planJob, scheduleSpec, submission, validate } from '../src/index.ts';

const planOf = (fields) => planJob(validate(submission, { task: 't', ...fields }, 'job'));

function refusalOf(schema, input) {
  try {
    validate(schema, input, 'input');
  } catch (error) {
    return error;
  }
}

describe("a job's plan", () => {
  test('is the same text for specs that mean the same, so that a repeated submit is no conflict', () => {
    const terse = { after: ['b', 'a', 'b'], labels: { y: '2', x: '1' }, deadline: '90m' };
    const defaults = { completions: 1, width: 1, priority: 0, backoff: '1s', retention: '1w', params: {} };
    const spelledOut = { ...defaults, deadline: '1h30m', labels: { x: '1', y: '2' }, after: ['a', 'b'] };
    expect(JSON.stringify(planOf(spelledOut))).toBe(JSON.stringify(planOf(terse)));
  });

  test('leaves a unit unlimited attempts only where the job gives its own budget', () => {
    expect(planOf({}).plan.unitAttempts).toBe(6);
    expect(planOf({ retryBudget: 50 }).plan).toMatchObject({ retryBudget: 50, unitAttempts: null });
  });

  test('has a default budget that outlasts the failed units which the job allows', () => {
    const { plan } = planOf({ completions: 100, width: 1, maxFailedUnits: 40, unitAttempts: 3 });
    expect(plan.retryBudget).toBeGreaterThan(40 * 3);
  });

  test('never has a default longest backoff below the first', () => {
    expect(planOf({ backoff: '1h' }).plan.backoff).toMatchObject({ initialMs: 3_600_000, maxMs: 3_600_000 });
  });
});

describe('a refusal names the field, the value and the remedy', () => {
  const job = { task: 't' };
  const schedule = { every: '1h', job };
  test.each(
    [
      [submission, { ...job, completions: 2 }, 'width', /is missing, but is required with more than one unit/],
      [submission, { ...job, parallelism: 2 }, 'parallelism', /Did you mean width\?/],
      [submission, { ...job, constructor: 1 }, 'constructor', /Remove it, or use one of/],
      [submission, { ...job, backoff: { intial: '1s' } }, 'backoff.intial', /Did you mean initial\?/],
      [submission, { ...job, id: 'nightly@1' }, 'id', /is "nightly@1", but must be text of 1 to 128/],
      [submission, { ...job, resumeBy: 'item' }, 'resumeBy', /needs resumeFrom/],
      [submission, { ...job, labels: { day: 5 } }, 'labels.day', /is 5, but .*put it in quotes/],
      [scheduleSpec, { job }, 'cron', /needs cron or every/],
      [scheduleSpec, { ...schedule, cron: '@daily' }, 'cron', /every is given too/],
      [scheduleSpec, { ...schedule, every: '1500ms' }, 'every', /whole number of seconds/],
      [scheduleSpec, { ...schedule, maxLive: 2 }, 'maxLive', /only where overlap is allow/],
      [scheduleSpec, { ...schedule, startAt: '2027-01-31T02:00:00' }, 'startAt', /a time with a zone/],
      [backfillBody, { to: '2027-01-31' }, 'from', /needs from, or gaps/],
      [dismissBody, { all: true, from: '2027-01-31' }, 'all', /either all, or a range/],
      [jobsQuery, { state: 'done' }, 'state[0]', /is "done", but must be one of pending/],
    ].map(([schema, input, field, message]) => ({ schema, input, field, message })),
  )('$field: $message', ({ schema, input, field, message }) => {
    expect(refusalOf(schema, input)).toMatchObject({
      code: 'invalid_input',
      problems: [{ field, message: expect.stringMatching(message) }],
    });
  });
});

test('a refusal stays short however much is wrong', () => {
  const fields = Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`${'x'.repeat(500)}${at}`, 1]));
  const { problems, message } = refusalOf(submission, { task: '!'.repeat(100_000), ...fields });
  expect(problems).toHaveLength(10);
  expect(message.length).toBeLessThan(5000);
});

test('a flood of entries is refused unread, except in items and params', () => {
  const flood = Array(20_000).fill(0);
  expect(refusalOf(submission, { task: 't', after: flood })).toMatchObject({ code: 'too_large' });
  expect(planOf({ items: flood, params: flood, width: 1 }).plan.completions).toBe(20_000);
});
