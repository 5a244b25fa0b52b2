import { freePort } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { openShell } from './shell.ts';

const files = {
  'job.yaml': 'task: resize\n',
  'tasks.js': 'export default { other() {} }',
  'broken.ts': 'export default {',
};

test.each([
  ['stauts x', /Did you mean status\?/],
  ['submit nowhere.yaml', /Cannot read nowhere.yaml: there is no such file/],
  ['submit job.yaml --width 0', /--width.*'0'.*whole number from 1/],
  ['submit job.yaml --timeout 5', /duration with a unit/],
  ['run job.yaml', /--tasks FILE, or a program after --/],
  ['run --completions 2 echo {}', /one argument too many.*after --/],
  ['run job.yaml --tasks tasks.js --resumable', /--resumable is for a program/],
  ['run --on-exit 2=skip -- true', /fail-unit/],
  ['run job.yaml --tasks tasks.js', /has no task "resize". Its tasks are: other/],
  ['run job.yaml --tasks broken.ts', /Cannot load the task file .*broken.ts/],
  ['worker -- true', /--task NAME -- PROGRAM/],
  ['worker tasks.js', /No Redis is named/],
])('`%s` is a wrong call', async (args, message) => {
  expect(await openShell(files).run(args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('with --json an error is JSON too, with its code and field', async () => {
  const { stderr } = await openShell(files).run('submit job.yaml --completions 2 --dry-run --json');
  expect(JSON.parse(stderr).error).toMatchObject({ code: 'invalid_input', problems: [{ field: 'width' }] });
});

test('a coordinator that cannot be reached has an exit code of its own', async () => {
  const shell = openShell(files);
  expect(await shell.run('list')).toMatchObject({ code: 3, stderr: expect.stringContaining('spotbatch dev') });
  const url = `http://127.0.0.1:${await freePort()}`;
  const { code, stderr } = await shell.run('list', { env: { SPOTBATCH_URL: url, SPOTBATCH_TOKEN: 'a-secret' } });
  expect([code, stderr.includes(url), stderr.includes('a-secret')]).toEqual([3, true, false]);
});
