import { expect, onTestFinished, test, vi } from 'vitest';
import { batchCalls } from '../src/batch-calls.ts';

test('a few calls pass at once, the rest of a rush follows in order, and the next passes at once again', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const passed = [];
  const call = batchCalls((number) => passed.push(number));
  for (const number of [1, 2, 3, 4, 5]) call(number);
  expect(passed).toEqual([1, 2, 3]);
  vi.runAllTimers();
  expect(passed).toEqual([1, 2, 3, 4, 5]);
  call(6);
  expect(passed).toEqual([1, 2, 3, 4, 5, 6]);
});
