import { setTimeout as sleep } from 'node:timers/promises';

type Truthy<Value> = Exclude<Value, false | 0 | '' | null | undefined>;

/** Polls until `predicate` gives something truthy, and returns that. A throw counts as "not yet". */
export async function until<Value>(
  predicate: () => Value | Promise<Value>,
  { timeoutMs = 45_000, intervalMs = 20, what = String(predicate) } = {},
): Promise<Truthy<Value>> {
  const deadline = performance.now() + timeoutMs;
  // Made before the first await, so that its stack names the caller.
  const timeout = new Error(`Waited ${timeoutMs} ms in vain for: ${what}`);
  do {
    try {
      const value = await predicate();
      if (value) return value as Truthy<Value>;
      timeout.cause = undefined;
    } catch (error) {
      timeout.cause = error;
    }
    await sleep(intervalMs);
  } while (performance.now() < deadline);
  throw timeout;
}
