import { statSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '@spotbatch/testbed';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openShell } from './shell.ts';

const TASKS = `
  import { existsSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  export default {
    echo({ item }) {
      if (item.name === 'bad') throw new RangeError('Not this one');
      return { said: item.name, sizes: [1, 2], below: -1 };
    },
    async hold({ params, boundary }) {
      while (!existsSync(params.until ?? 'never')) await sleep(20).then(() => boundary());
    },
  };`;

const shell = openShell({ 'tasks.js': TASKS });
const submit = (spec, flags = '') => shell.run(`submit - ${flags}`.trim(), { input: JSON.stringify(spec) });
const statusOf = async (id: string) => (await shell.run(`status ${id}`)).stdout;
const eventually = (read) => expect.poll(read, { timeout: 45_000 });
let dev;

async function startDev() {
  dev = shell.start('dev tasks.js --port 0 --concurrency 2');
  await dev.printed(/is ready at/);
}
beforeAll(startDev);
afterAll(() => dev.kill());

test('commands in its folder need no settings, and results are safe in a spreadsheet', async () => {
  const names = ['Zoë, "Z"\nB', '=1+1', ' @SUM(A1)', 'bad', '-1.5', '-1+A1'];
  const spec = { id: 'people', task: 'echo', width: 2, unitAttempts: 1, items: names.map((name) => ({ name })) };
  const { code, stdout } = await submit(spec, '--wait');
  expect(code).toBe(1);
  expect(stdout).toMatch(/Unit 3, attempt 1, on worker \S+: failed.*RangeError: Not this one\s+at .*tasks\.js:\d+/s);

  const csv = (await shell.run('results people --format csv')).stdout;
  expect(csv.startsWith('\ufeff')).toBe(true);
  expect(Papa.parse(csv.trimEnd()).data).toEqual([
    ['index', 'state', 'item.name', 'result.said', 'result.sizes', 'result.below', 'error'],
    ['0', 'succeeded', names[0], names[0], '[1,2]', '-1', ''],
    ['1', 'succeeded', "'=1+1", "'=1+1", '[1,2]', '-1', ''],
    ['2', 'succeeded', "' @SUM(A1)", "' @SUM(A1)", '[1,2]', '-1', ''],
    ['3', 'failed', 'bad', '', '', '', 'RangeError: Not this one'],
    ['4', 'succeeded', '-1.5', '-1.5', '[1,2]', '-1', ''],
    ['5', 'succeeded', "'-1+A1", "'-1+A1", '[1,2]', '-1', ''],
  ]);
  expect(JSON.parse((await shell.run('results people --state failed')).stdout)).toMatchObject({ index: 3 });
  expect((await shell.run('failures people')).stdout).toContain('1 attempt: RangeError: Not this one');
  expect((await shell.run('unit people 1')).stdout).toContain('{"name":"=1+1"}');
});

test('status says why a job waits', async () => {
  await submit({ id: 'orphan', task: 'nobody-has-this' });
  await submit({ id: 'resting', task: 'echo', items: [{ name: 'bad' }], backoff: '1h' });
  const follower = shell.start('status orphan --wait');
  await eventually(() => statusOf('orphan')).toMatch(/Waiting .*worker.*nobody-has-this/i);
  await eventually(() => statusOf('resting')).toMatch(/Waiting .*back(ing )?off/i);
  await submit({ id: 'wide', task: 'hold', completions: 5, width: 5 });
  await eventually(() => statusOf('wide')).toMatch(/Waiting .*(busy|capacity|free)/i);
  await shell.run('cancel wide --wait');
  await follower.printed(/^Waiting: .*nobody-has-this/);
  await follower.kill();
});

test('a job is steered, and exit codes tell what happened', async () => {
  const spec = { id: 'steered', task: 'hold', completions: 3, width: 1, params: { until: 'go' }, labels: { by: 'me' } };
  expect(await submit(spec, '--timeout 100ms')).toMatchObject({ code: 5 });
  expect(await submit({ ...spec, width: 2 })).toMatchObject({ code: 4 });
  expect((await shell.run('pause steered')).stdout).toContain('steered is paused');
  expect((await shell.run('list --state paused --label by=me')).stdout).toMatch(/^ID .*\nsteered +hold +paused .*\n$/);
  expect((await shell.run('width steered 2')).stdout).toContain('width 2');
  expect((await shell.run('resume steered')).stdout).toContain('steered is running');
  expect(await shell.run('cancel steered --wait')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('cancelled'),
  });
  shell.write('go');
  expect(await shell.run('retry steered --wait')).toMatchObject({ code: 0 });
  expect(await shell.run('status no-such-job')).toMatchObject({ code: 2 });
});

test.skipIf(!findProgram('python3') && !process.env.CI)('a terminal gets a progress bar, and a pipe none', async () => {
  await submit({ id: 'bar', task: 'hold', completions: 4, width: 1, params: { until: 'rest' } });
  const terminal = shell.start('status bar --wait', {
    via: ['python3', '-c', 'import pty, sys; pty.spawn(sys.argv[1:])'],
  });
  const pipe = shell.start('status bar --wait');
  await terminal.printed(/░{20} 0% +0\/4, 1 running/);
  shell.write('rest');
  await terminal.printed(/Job bar: finished/);
  await Promise.all([terminal.kill(), pipe.exited]);
  expect([pipe.stderr, pipe.stdout]).toEqual(['', expect.stringMatching(/^Job bar: finished/)]);
});

test('it reloads a task file that changes, and outlasts one that is broken', async () => {
  const edit = (text: string) => shell.write('tasks.js', text);
  edit('export default {');
  await dev.printed(/cannot reload the tasks/);
  edit(TASKS.replace('said: item.name', 'said: "anew"').replace('echo(', 'added() {}, echo('));
  await dev.printed(/reloaded the tasks/);
  expect(await submit({ task: 'added', completions: 1, width: 1 }, '--wait')).toMatchObject({ code: 0 });
  await submit({ id: 'reloaded', task: 'echo', width: 1, items: [{ name: 'a' }] }, '--wait');
  expect((await shell.run('results reloaded')).stdout).toContain('anew');
});

test('its folder is private and has one owner, and jobs outlast a restart', async () => {
  await submit({ id: 'kept', task: 'nobody-has-this' });
  expect(statSync(join(shell.cwd, '.spotbatch')).mode & 0o077).toBe(0);
  expect(await shell.run('dev --port 0')).toMatchObject({ code: 4, stderr: expect.stringContaining('already runs') });
  expect(await dev.stop()).toMatchObject({ code: 0 });
  await startDev();
  expect(await statusOf('kept')).toContain('Job kept: running');
});
