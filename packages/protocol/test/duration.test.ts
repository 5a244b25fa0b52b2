import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDuration, LONGEST_DURATION_MS, parseDuration } from '../src/duration.ts';

test.each([
  ['0', 0],
  ['250ms', 250],
  ['1.5s', 1500],
  ['1h30m', 5_400_000],
  ['1h 30m', 5_400_000],
  ['2 weeks', 1_209_600_000],
])('%j is %i ms', (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

test.each(['', '5', '5 bananas', '1M', '1y', '-5s', '1,5s', '1e3s', 's'])('%j is refused, not guessed at', (text) => {
  expect(parseDuration(text)).toBeUndefined();
});

test.each([
  [999, '999ms'],
  [1240, '1.2s'],
  [59_600, '1m'],
  [3_605_000, '1h'],
  [93_780_000, '1d 2h'],
])('%i ms is shown as %s', (ms, text) => {
  expect(formatDuration(ms)).toBe(text);
});

test('a duration that is shown can be typed back in, and is then within 5%', () => {
  const property = fc.property(fc.integer({ min: 1, max: LONGEST_DURATION_MS }), (ms) => {
    expect(Math.abs(parseDuration(formatDuration(ms)) - ms)).toBeLessThanOrEqual(0.05 * ms);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
