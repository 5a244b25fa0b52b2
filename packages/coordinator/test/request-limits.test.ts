import { LIMITS } from '@spotbatch/protocol';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BodyMemory } from '../src/api/body-memory.ts';
import { rateLimit } from '../src/api/rate.ts';

const REFUSAL = expect.objectContaining({ code: 'rate_limited' });

describe('the memory for request bodies', () => {
  const HALF = LIMITS.bodiesBytes / 2;
  const take = (memory, team, bytes) => {
    const reservation = memory.reserve(team);
    reservation.grow(bytes);
    return reservation;
  };

  test('when two teams fill it, a third has room only for small bodies until one lets go', () => {
    const memory = new BodyMemory();
    const [first] = ['a', 'b'].map((team) => take(memory, team, HALF));
    expect(() => take(memory, 'c', 100_000)).toThrow(REFUSAL);
    expect(() => take(memory, 'c', 1000)).not.toThrow();
    first.release();
    expect(() => take(memory, 'c', 100_000)).not.toThrow();
  });

  test('a body is not held back by its own size', () => {
    const reservation = take(new BodyMemory(), 'a', HALF);
    expect(() => reservation.grow(2 * LIMITS.bodiesBytes)).not.toThrow();
  });

  test('a body that is refused gives back what it held, once only', () => {
    const memory = new BodyMemory();
    const refused = take(memory, 'a', HALF - 1);
    take(memory, 'a', HALF);
    expect(() => refused.grow(HALF)).toThrow(REFUSAL);
    refused.release();
    expect(() => take(memory, 'a', 100_000)).toThrow(REFUSAL);
    take(memory, 'b', HALF - 1);
    expect(() => take(memory, 'c', 100_000)).not.toThrow();
  });
});

test('each token has its own count of requests, which starts anew after a second', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const count = rateLimit(2);
  vi.advanceTimersByTime(5000);
  for (const id of ['a', 'a', 'b']) count({ id });
  vi.advanceTimersByTime(999);
  expect(() => count({ id: 'a' })).toThrow(REFUSAL);
  expect(() => count({ id: 'b' })).not.toThrow();
  vi.advanceTimersByTime(1);
  expect(() => count({ id: 'a' })).not.toThrow();
});
