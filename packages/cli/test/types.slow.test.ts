import { join } from 'node:path';
import { startProcess } from '@spotbatch/testbed';
import { expect, test } from 'vitest';

const TSC = join(import.meta.dirname, '../../../node_modules/.bin/tsc');

test("a task's schemas give their types to its handler, the SDK and the testing kit", async () => {
  const compiler = startProcess(TSC, ['--project', join(import.meta.dirname, 'types')]);
  expect([(await compiler.exited).code, compiler.output]).toEqual([0, '']);
});
