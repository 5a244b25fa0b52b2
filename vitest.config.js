import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['packages/*/test/**/*.test.ts', 'examples/test/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Most of a whole-system test is waiting for a lease or a trigger, so files overlap well even on two cores.
    maxWorkers: 3,
    env: { AWS_EC2_METADATA_DISABLED: 'true' },
  },
});
