import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { startProcess, tempDir } from '@spotbatch/testbed';
import { readCheckpoint } from 'spotbatch/checkpoints';
import { expect, test } from 'vitest';
import { beginTraining, learn } from '../train/network.ts';

const CLI = join(import.meta.dirname, '../node_modules/spotbatch/bin/spotbatch.js');
const EXAMPLE = join(import.meta.dirname, '../train');
const RUN = ['run', join(EXAMPLE, 'job.yaml'), '--tasks', join(EXAMPLE, 'tasks.ts')];

test('training gives the model of a plain loop, which can be downloaded', { timeout: 120_000 }, async () => {
  const cwd = tempDir();
  const env = Object.fromEntries(
    Object.keys(process.env).flatMap((name) => (/^SPOTBATCH_/.test(name) ? [[name]] : [])),
  );
  async function output(...args) {
    const command = startProcess(process.execPath, [CLI, ...args, '--json'], { cwd, env });
    expect((await command.exited).code, command.output).toBe(0);
    return command.stdout;
  }

  await output(...RUN);
  await output('checkpoints', 'download', 'spirals', '1', '--output', 'model');

  const expected = beginTraining(1);
  while (expected.step < 15_000) learn(expected, 0.03);
  expect(await readCheckpoint(join(cwd, 'model'))).toEqual(expected);
  const { result } = JSON.parse(await output('unit', 'spirals', '1'));
  expect(result.sha256).toBe(createHash('sha256').update(expected.weights).digest('hex'));
  expect(result.accuracy).toBeGreaterThan(0.95);
});
