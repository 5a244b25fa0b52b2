import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { jitterOf, previewTriggers, readTime, readTiming, shortestInterval, timetableOf } from '../src/index.ts';

const CASES = JSON.parse(readFileSync(new URL('cron.json', import.meta.url), 'utf8'));
const HOUR = 3_600_000;

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['UTC', 0],
  ['America/Los_Angeles', 480],
  ['Australia/Lord_Howe', -660],
])('with the host in %s', (zone, offset) => {
  test.each(CASES)('$cron in $timezone after $after', ({ next, ...fields }) => {
    vi.stubEnv('TZ', zone);
    expect(new Date('2027-01-01').getTimezoneOffset()).toBe(offset);
    const times = next.map(Date.parse);
    expect(previewTriggers({ ...fields, count: 3 }).map(Date.parse)).toEqual(times);
    const { previous, count } = timetableOf(fields);
    expect([previous(times[1]), previous(times[2]), previous(times[2] + 1)]).toEqual(times);
    expect(count(Date.parse(fields.after), times[2])).toBe(3);
  });
});

test('counting and stepping back agree with stepping forward, across changes of the clocks', () => {
  const changes = fc.constantFrom(
    ['Europe/Berlin', '2027-03-28T01:00Z'],
    ['Europe/Berlin', '2027-10-31T01:00Z'],
    ['America/Santiago', '2027-04-04T03:00Z'],
    ['America/Santiago', '2027-09-05T04:00Z'],
    ['America/Nuuk', '2027-03-28T01:00Z'],
    ['Australia/Lord_Howe', '2027-04-03T15:00Z'],
    ['Australia/Lord_Howe', '2027-10-02T15:30Z'],
    ['Antarctica/Troll', '2027-10-31T01:00Z'],
    ['UTC', '2028-02-29T00:00Z'],
  );
  const fields = fc.tuple(
    fc.constantFrom('', '0 ', '15,45 '),
    fc.constantFrom('0', '30', '0,30', '*/20', '10-12'),
    fc.constantFrom('*', '0', '2', '23', '1-3', '*/2', '0,23'),
    fc.constantFrom('* * *', '* * 6', '* * 0', '28 * 1'),
  );
  const reach = fc.integer({ min: 0, max: 30 * HOUR });
  const property = fc.property(changes, fields, reach, reach, ([timezone, change], parts, before, after) => {
    const { next, previous, count } = timetableOf({ cron: `${parts[0]}${parts.slice(1).join(' ')}`, timezone });
    const [from, to] = [Date.parse(change) - before, Date.parse(change) + after];
    const times = [];
    for (let time = next(from); time <= to; time = next(time)) times.push(time);
    expect(count(from, to)).toBe(times.length);
    expect(times.slice(1).map(previous)).toEqual(times.slice(0, -1));
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('a year of triggers is counted without stepping through them', () => {
  const year = [Date.parse('2027-01-01T00:00Z'), Date.parse('2028-01-01T00:00Z')];
  expect(timetableOf({ cron: '* * * * * *', timezone: 'Europe/Berlin' }).count(...year)).toBe(365 * 86_400);
  expect(timetableOf({ cron: '30 2 * * *', timezone: 'Europe/Berlin' }).count(...year)).toBe(365);
  expect(timetableOf({ everyMs: 60_000 }).count(...year)).toBe(525_600);
});

test.each([
  [{ cron: '' }, /cron is "", but must have five fields.* It has 0/],
  [{ cron: '* * * *' }, /It has 4/],
  [{ cron: '0 0 2 * * * 2027' }, /It has 7/],
  [{ cron: '0 0 30 2 *' }, /never fires/],
  [{ cron: '0 0 31 4,6 *' }, /never fires/],
  [{ cron: '61 * * * *' }, /minute: 61/],
  [{ cron: '0 2 * * ? *' }, /from AWS/],
  [{ cron: '0 2 ? * MON *' }, /from AWS/],
  [{ cron: 'cron(0 2 * * ? *)' }, /from AWS/],
  [{ cron: '60/15 * * * *' }, /minute: 60/],
  [{ cron: '0/0 * * * *' }, /cannot be read/],
  [{ cron: '0/15 * * * ? *' }, /from AWS/],
  [{ cron: '0 0 * * Mondays' }, /cannot be read/],
  ...['', ' 5', ' 0s', ' 1500ms', ' 999w', ' day'].map((rest) => [{ cron: `@every${rest}` }, /as in @every 1h30m/]),
  [{ cron: '@reboot' }, /cannot be read/],
  [{ cron: '2027-01-01T00:00:00' }, /It has 1/],
  [{ cron: '0 2 * * *', timezone: 'Europe/Berln' }, /timezone is "Europe\/Berln", but must be a zone/],
  [{ every: HOUR, timezone: '' }, /timezone is ""/],
  [{ cron: '0 2 * * *', startAt: '2027-05-01', endAt: '2027-05-01T01:00:00Z' }, /endAt .* before the first trigger/],
])('%j is refused with the cause', (fields, cause) => {
  expect(() => readTiming(fields)).toThrow(cause);
});

test('nicknames, loose spacing and ? for a day are read', () => {
  const first = (cron: string) => previewTriggers({ cron, after: '2027-01-01T12:00:00Z', count: 1 })[0];
  expect(first('@daily')).toBe('2027-01-02T00:00:00.000Z');
  for (const cron of [' 0\t2  * * * ', '0 0 2 * * ?', '0 2 ? * SAT'])
    expect(first(cron)).toBe('2027-01-02T02:00:00.000Z');
});

test.each([
  ['0/15 * * * *', { cron: '0,15,30,45 * * * *' }],
  ['10/25 2/10,5 0/8 * * *', { cron: '10,35 2-59/10,5 0-23/8 * * *' }],
  ['0 0 2/10 3/4 *', { cron: '0 0 2,12,22 3,7,11 *' }],
  ['0 0 * FEB/5 MON/2', { cron: '0 0 * 2,7,12 1,3,5' }],
  ['0 9 * * Monday-FRIDAY', { cron: '0 9 * * 1-5' }],
  ['0 9 * * saturday-sunday,wednesday', { cron: '0 9 * * 0,3,6' }],
  ['0 9 * January,May,september-December Tuesday#2', { cron: '0 9 * 1,5,9-12 2#2' }],
  ['@every 1h30m', { every: 1.5 * HOUR }],
  [' @EVERY  0h0m45s', { every: 45_000 }],
])('%s has the triggers of %j', (cron, same) => {
  const from = { timezone: 'Europe/Berlin', after: '2027-03-27', count: 60 };
  const triggers = previewTriggers({ ...same, ...from });
  expect(previewTriggers({ cron, ...from })).toEqual(triggers);
  const { count } = timetableOf(readTiming({ cron, ...from }));
  expect(count(Date.parse(triggers[0]), Date.parse(triggers[59]))).toBe(59);
});

test('an interval counts from its start, and both ends are included', () => {
  const fields = { every: 7 * HOUR, startAt: '2027-01-01T01:00:00Z', endAt: '2027-01-01T15:00:00Z' };
  const hours = previewTriggers({ ...fields, after: '2026-01-01', count: 9 }).map((time) => time.slice(11, 13));
  expect(hours).toEqual(['01', '08', '15']);
});

test("a date is its first moment in the schedule's zone, also where that day has no midnight", () => {
  expect(readTime('2027-07-01', 'Europe/Berlin')).toBe(Date.parse('2027-06-30T22:00Z'));
  expect(readTime('2027-09-05', 'America/Santiago')).toBe(Date.parse('2027-09-05T04:00Z'));
});

test('the interval of an uneven expression is its shortest', () => {
  const now = Date.parse('2027-03-20T00:00Z');
  expect(shortestInterval({ cron: '0 9,11 * * 1-5', timezone: 'UTC' }, now)).toBe(2 * HOUR);
  expect(shortestInterval({ cron: '0 4 * * *', timezone: 'Europe/Berlin' }, now)).toBe(24 * HOUR);
});

test('jitter is spread over its range', () => {
  const minutes = Array.from({ length: 200 }, (_, at) => Math.floor(jitterOf(`schedule-${at}`, 600_000) / 60_000));
  expect([...new Set(minutes)].sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(jitterOf('any', 0)).toBe(0);
});
