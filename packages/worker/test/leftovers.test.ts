import { expect, test } from 'vitest';
import { IDLE_MS, Leftovers, LIGHT_WORK_MS } from '../src/runners/processes/leftovers.ts';

const LOOK_MS = 100;
const AN_HOUR_MS = 3_600_000;

test.each([
  ['does nothing', () => ({}), IDLE_MS + LOOK_MS],
  ['only sends a heartbeat', (ms) => ({ bytes: 20 * Math.floor(ms / 1000) }), LIGHT_WORK_MS],
  ['computes', (ms) => ({ cpuMs: ms / 2 }), AN_HOUR_MS],
  ['uploads over a slow link', (ms) => ({ bytes: 50 * ms }), AN_HOUR_MS],
  ['waits for a core or a disk', () => ({ isRunnable: true }), AN_HOUR_MS],
  ['computes for a minute', (ms) => ({ cpuMs: Math.min(ms, 60_000) }), 60_000 + IDLE_MS],
])('a leftover that %s is waited for accordingly', (_, usageAt, waitedMs) => {
  const leftovers = new Leftovers();
  let ms = LOOK_MS;
  while (
    ms < AN_HOUR_MS &&
    leftovers.areWorking([{ pid: 2, cpuMs: 0, bytes: 0, isRunnable: false, ...usageAt(ms) }], LOOK_MS)
  )
    ms += LOOK_MS;
  expect(ms).toBe(waitedMs);
});
