import { expect, test } from 'vitest';
import { collisionIn, growthOf } from '../src/index.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];
const nightly = (minutes: number[]) => minutes.map((taken, day) => [day * DAY, taken * MINUTE]);

test('steady growth gives the day of the collision, whatever one slow night did', () => {
  const samples = nightly([600, 630, 660, 690, 1400, 750, 780, 810, 840, 870]);
  const growth = growthOf(samples);
  expect((growth * DAY) / MINUTE).toBeCloseTo(30);
  expect(collisionIn(samples, growth, DAY, 9 * DAY)).toBe(19 * DAY);
  expect(collisionIn(samples, growth, DAY, 40 * DAY)).toBe(0);
});

test.each([
  ['too few runs', [10, 20, 30, 40]],
  ['noise', [50, 58, 47, 61, 52, 49, 60, 55]],
  ['equal runs', [50, 50, 50, 50, 50, 50]],
  ['shrinking runs', [90, 80, 70, 60, 50, 40]],
])('%s give no trend', (_, minutes) => {
  expect(growthOf(nightly(minutes))).toBe(0);
});
