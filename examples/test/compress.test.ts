import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { startProcess, tempDir } from '@spotbatch/testbed';
import { expect, test } from 'vitest';

const DEMO = join(import.meta.dirname, '../compress/demo.js');

test('the demo loses a worker, finishes every file, and leaves nothing behind', { timeout: 120_000 }, async () => {
  const TMPDIR = tempDir();
  const demo = startProcess(process.execPath, [DEMO], { env: { TMPDIR, SPOTBATCH_REDIS_URL: 'not for the demo' } });
  expect((await demo.exited).code, demo.output).toBe(0);
  expect(demo.stdout).toContain('500 of 500 units succeeded');
  expect(demo.stdout).toMatch(/^[1-9]\d* attempts were lost .*; 0 counted as failures/m);
  expect(demo.stdout).toContain('Checked 500 outputs');
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('spotbatch'))).toEqual([]);
});
