import { expect, onTestFinished, test, vi } from 'vitest';
import { fromNow, percentDone, timeBetween } from '../src/display/wording.ts';

test('a job shows 100% only when every unit is done', () => {
  expect([percentDone(999_999, 1_000_000), percentDone(3, 3)]).toEqual(['99%', '100%']);
});

test("times are told from the browser's clock, and a duration is never negative where that clock is behind", () => {
  vi.useFakeTimers({ now: Date.parse('2027-01-04T12:00:00Z') });
  onTestFinished(() => void vi.useRealTimers());
  expect(fromNow('2027-01-04T12:00:00.400Z')).toBe('just now');
  expect(fromNow('2027-01-04T13:05:00Z')).toBe('in 1h 5m');
  expect(fromNow('2027-01-04T11:59:30Z')).toBe('30s ago');
  expect(timeBetween('2027-01-04T11:58:00Z', null)).toBe('2m');
  expect(timeBetween('2027-01-04T12:00:05Z', null)).toBe('0ms');
});
