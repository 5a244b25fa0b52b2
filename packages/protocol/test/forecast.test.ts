import { expect, test } from 'vitest';
import { forecastOf, stallOf, throughputOf } from '../src/forecast.ts';

/** Each is [seconds, running, succeeded]. */
const course = (...points) =>
  points.map(([seconds, running, succeeded]) => ({
    time: new Date(1000 * seconds).toISOString(),
    running,
    succeeded,
    width: 4,
  }));

test('there is no throughput before the first success', () => {
  expect(throughputOf([])).toBeUndefined();
  expect(throughputOf(course([0, 4, 0], [500, 4, 0]))).toBeUndefined();
});

test('a fast job goes by its last minute, and a slow one by its last 20 successes', () => {
  expect(throughputOf(course([0, 4, 0], [60, 4, 6000], [120, 4, 6600]))).toBe(10);
  expect(throughputOf(course([0, 4, 0], [10, 4, 50], [1010, 4, 65], [2010, 4, 70]))).toBe(0.01);
});

test('a pause counts neither against the throughput nor as a stall', () => {
  const samples = course([0, 4, 0], [10, 4, 100], [12, 0, 100], [900, 0, 100], [902, 4, 100]);
  expect(throughputOf(samples)).toBe(10);
  expect(stallOf(samples)).toBeUndefined();
});

test('a silence is a stall only where the throughput had promised many successes', () => {
  expect(stallOf(course([0, 4, 0], [8, 4, 80], [10, 4, 100], [130, 4, 100]))).toBe(120_000);
  expect(stallOf(course([0, 4, 0], [10_000, 4, 100], [10_120, 4, 100]))).toBeUndefined();
});

test('the time left counts the units that can still succeed, while the job is worked on', () => {
  const job = { state: 'running', waiting: null, completions: 200, succeeded: 100, failedUnits: 40 } as const;
  const samples = course([0, 4, 0], [200, 4, 100]);
  expect(forecastOf(job, samples)).toEqual({ rate: 30, per: 'minute', leftMs: 120_000 });
  expect(forecastOf({ ...job, state: 'paused' }, samples)).toBeUndefined();
  expect(forecastOf({ ...job, waiting: { cause: 'no_worker' } }, samples)).toBeUndefined();
});
