import { expect, test } from 'vitest';
import { printable, printableJson } from '../src/terminal/printable.ts';
import { addSample, describeForecast } from '../src/terminal/progress.ts';

function throughputOf(points: [seconds: number, succeeded: number][], completions: number): string {
  const job = { state: 'running', running: 4, width: 4, succeeded: 0, failedUnits: 0, completions };
  const samples = [];
  for (const [seconds, succeeded] of points) addSample(samples, Object.assign(job, { succeeded }), seconds * 1000);
  return describeForecast(job, samples);
}

test('the bar gives the rate and the time left', () => {
  expect(throughputOf([[0, 50]], 100)).toBe('');
  expect(
    throughputOf(
      [
        [0, 50],
        [5, 110],
      ],
      2330,
    ),
  ).toBe('12/s, 3m 5s left');
  expect(
    throughputOf(
      [
        [0, 0],
        [1800, 1],
      ],
      5,
    ),
  ).toBe('2/h, 2h left');
});

test('the rate is the recent one', () => {
  const seconds = Array.from({ length: 501 }, (_, tick) => tick / 4);
  const samples = seconds.map((second) => [second, second <= 50 ? second : 10 * second - 450]);
  expect(throughputOf(samples, 900)).toBe('10/s, 10s left');
  expect(throughputOf([...samples, [245, 800]], 900)).toBe('no success for 2m');
});

test('text from users cannot steer a terminal', () => {
  const text = 'a\u001b[2J\u009b\u202eb\r';
  expect(printable(text)).toBe('a\\u001b[2J\\u009b\\u202eb\\u000d');
  expect(printableJson(text)).toMatch(/^[ -~]+$/);
  expect(JSON.parse(printableJson(text))).toBe(text);
});
