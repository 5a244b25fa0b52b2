import { expect, test } from 'vitest';
import { countToPassOver, keptAfter } from '../src/keeping.ts';

/** Newest first. Checkpoints with the same letter hold the same state. */
const refs = (names: string) => names.split(' ').map((key) => ({ key, fingerprint: key[0] }));

test.each([
  ['b1 a1', 'b1 a1'],
  ['d1 c1 b1 a1', 'd1 c1 b1'],
  ['c2 c1 b1 a1', 'c2 b1 a1'],
  ['c1 b2 b1 a1', 'c1 b2 a1'],
  ['b2 b1 a2 a1', 'b2 b1 a2'],
])('of %s, a unit keeps %s', (all, kept) => {
  const [newest, ...older] = refs(all);
  expect(keptAfter(newest, older)).toEqual(refs(kept));
});

test.each([
  ['c1 b1 a1', [0, 0, 1, 1, 2, 2, 0, 0]],
  ['b2 b1 a1', [0, 0, 2, 2, 0, 0, 0, 0]],
  ['a1', [0, 0, 0, 0, 0, 0, 0, 0]],
])('of %s, each state is tried twice, and then the newest again', (kept, passedOver) => {
  expect(passedOver.map((_, failures) => countToPassOver(refs(kept), failures))).toEqual(passedOver);
});
