import { expect, test } from 'vitest';
import { printable, printableJson } from '../dist/terminal/printable.js';
import { Pace } from '../dist/terminal/progress.js';

function paceOf(samples: [seconds: number, succeeded: number][], completions: number): string {
  const pace = new Pace();
  for (const [seconds, succeeded] of samples) pace.record(succeeded, seconds * 1000);
  return pace.describe(completions, samples.at(-1)[0] * 1000);
}

test('the bar gives the rate and the time left', () => {
  expect(paceOf([[0, 50]], 100)).toBe('');
  expect(
    paceOf(
      [
        [0, 50],
        [5, 110],
      ],
      2330,
    ),
  ).toBe('12/s, 3m 5s left');
  expect(
    paceOf(
      [
        [0, 0],
        [1800, 1],
      ],
      5,
    ),
  ).toBe('2/h, 2h left');
});

test('the rate is the recent one', () => {
  const samples = Array.from({ length: 101 }, (_, second) => [second, second <= 50 ? second : 10 * second - 450]);
  expect(paceOf(samples, 650)).toBe('10/s, 10s left');
});

test('text from users cannot steer a terminal', () => {
  const text = 'a\u001b[2J\u009b\u202eb\r';
  expect(printable(text)).toBe('a\\u001b[2J\\u009b\\u202eb\\u000d');
  expect(printableJson(text)).toMatch(/^[ -~]+$/);
  expect(JSON.parse(printableJson(text))).toBe(text);
});
