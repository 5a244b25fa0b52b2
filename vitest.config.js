import { defineConfig } from 'vitest/config';

/** The whole-system tests that run a second time, on a cluster. With SPOTBATCH_TEST_REDIS set, all run just on that. */
const ON_CLUSTER = 'batches,controls,counting,leases,ordering,queries,schedules,submitting,teams,width';

export const SHARED_SETTINGS = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  // Much of a test is waiting for a server, a lease or a trigger, so files overlap well even on two cores.
  maxWorkers: 3,
  env: { AWS_EC2_METADATA_DISABLED: 'true' },
};

const project = (name, include, env) => ({ extends: true, test: { name, include, env } });

export default defineConfig({
  test: {
    ...SHARED_SETTINGS,
    projects: [
      project('all', ['packages/*/test/**/*.test.ts', 'examples/test/*.test.ts']),
      ...(process.env.SPOTBATCH_TEST_REDIS
        ? []
        : [project('cluster', [`packages/e2e/test/{${ON_CLUSTER}}.test.ts`], { SPOTBATCH_TEST_REDIS: 'cluster' })]),
    ],
  },
});
