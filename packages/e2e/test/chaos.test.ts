import { s3Available } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { FAULTS } from '../chaos/faults.js';
import { runChaos } from '../chaos/run.js';

test.skipIf(!s3Available())('a short chaos run ends with no violation', { timeout: 300_000 }, async () => {
  const { violations, faults, counts } = await runChaos({ seed: 1, minutes: 0.4, faults: Object.keys(FAULTS) });
  expect(violations).toEqual([]);
  expect(Object.keys(faults).length).toBeGreaterThan(3);
  expect(Math.min(counts.attempts, counts.triggers)).toBeGreaterThan(20);
});
