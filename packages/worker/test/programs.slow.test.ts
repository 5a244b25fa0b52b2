import { execFileSync } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { isRunning, tempDir, until } from '@spotbatch/testbed';
import { expect, test, vi } from 'vitest';
import { Launcher } from '../dist/runners/processes/launcher.js';
import { chooseLauncher, newMark } from '../dist/runners/processes/launchers.js';
import { command } from '../dist/task.js';
import { prepareTask } from '../dist/tasks/prepare.js';
import { InMemoryUnit } from '../dist/testing/in-memory-unit.js';
import { checkTask, runUnit } from '../dist/testing/index.js';

const shell = (script: string, options = {}) => command({ program: 'sh', args: ['-c', script], ...options });
const launch = (launcher, order, taskEnv = {}) =>
  launcher.launch({ mark: newMark(), runUntil: null }, { env: {}, ...order }, taskEnv, () => {});
const inControl = (script: string, options = {}) => shell(`cd "$SPOTBATCH_CONTROL"; ${script}`, options);

test("a program gets its unit in its environment, and none of spotbatch's settings", async () => {
  for (const name of ['TOKEN', 'ADMIN_TOKEN', 'REDIS_URL']) vi.stubEnv(`SPOTBATCH_${name}`, 'a-secret');
  vi.stubEnv('KEPT', 'yes');
  vi.stubEnv('DROPPED', 'yes');
  const period = { start: '2027-01-01T00:00:00.000Z', end: '2027-01-02T00:00:00.000Z' };
  const task = command({ program: 'env', capture: true, env: { ADDED: 'yes', DROPPED: undefined } });
  const { result } = await runUnit(task, { index: 3, completions: 9, item: { a: '007' }, params: { b: 1 }, period });
  vi.unstubAllEnvs();
  expect(result).not.toMatch(/a-secret|DROPPED|NODE_CHANNEL/);
  expect(result.split('\n')).toEqual(
    expect.arrayContaining([
      ...['KEPT=yes', 'ADDED=yes', 'SPOTBATCH_ITEM={"a":"007"}', 'SPOTBATCH_PARAMS={"b":1}', 'SPOTBATCH_ATTEMPT=1'],
      ...['SPOTBATCH_INDEX', 'JOB_COMPLETION_INDEX', 'AWS_BATCH_JOB_ARRAY_INDEX', 'CLOUD_RUN_TASK_INDEX'].map(
        (name) => `${name}=3`,
      ),
      ...['SPOTBATCH_COMPLETIONS=9', 'CLOUD_RUN_TASK_COUNT=9'],
      ...[`SPOTBATCH_PERIOD_START=${period.start}`, `SPOTBATCH_PERIOD_END=${period.end}`],
      expect.stringMatching(`^SPOTBATCH_IDEMPOTENCY_KEY=default/test@${period.start}/${period.end}/\\w{32}-0$`),
    ]),
  );
});

test("a run with no item, period or checkpoint finds those unset, though its task's env has an outer run's", async () => {
  const names = ['ITEM', 'RESTORED', 'PERIOD_START', 'PERIOD_END'].map((name) => `SPOTBATCH_${name}`);
  const env = Object.fromEntries([...names, 'SPOTBATCH_INDEX'].map((name) => [name, 'outer']));
  const { result } = await runUnit(command({ program: 'env', capture: true, env }));
  expect(result).toContain('SPOTBATCH_INDEX=0');
  for (const name of names) expect(result).not.toContain(`${name}=`);
});

test("runs that share a launcher see their own task's variables and their own unit's, and no other's", async () => {
  const order = {
    file: '/bin/sh',
    args: ['-c', 'echo "$A/$B/$OWN$MALLOC_ARENA_MAX"'],
    captureBytes: 100,
  };
  const [a, b] = [{ A: 'a', OWN: 'inherited' }, { B: 'b' }];
  const launcher = new Launcher();
  const runs = [
    [a, { OWN: '1' }],
    [a, {}],
    [b, { OWN: '2' }],
    [b, {}],
    [a, {}],
  ];
  const exits = await Promise.all(runs.map(([task, env]) => launch(launcher, { ...order, env }, task).ended));
  expect(exits.map(({ captured }) => captured.trim())).toEqual(['a//1', 'a//inherited', '/b/2', '/b/', 'a//inherited']);
});

test('input that no variable can hold is refused, and arrives whole as a file', async () => {
  for (const item of ['x'.repeat(200_000), 'a\0b']) {
    const refused = await runUnit(shell('true'), { item });
    expect(refused).toMatchObject({
      action: 'fail-unit',
      error: { message: expect.stringContaining('--input-files') },
    });
    const { result } = await runUnit(inControl('wc -c < item', { inputFiles: true, capture: true }), { item });
    expect(Number(result)).toBe(item.length);
  }
  expect(await runUnit(shell('true'), { params: 'x'.repeat(200_000) })).toMatchObject({ action: 'fail-job' });
});

test.each([
  ['true', {}, undefined],
  ['echo \'{"n": 1}\' > result.json', {}, { n: 1 }],
  ['echo 007 > result.txt', {}, '007'],
  ['echo out; echo err >&2', { capture: true }, 'out'],
  ['rmdir "$PWD"', {}, undefined],
])('the result of `%s`', async (script, options, result) => {
  expect(await runUnit(inControl(script, options))).toMatchObject({ outcome: 'succeeded', result });
});

test.each([
  ['echo nope > result.json', {}, 'not valid JSON'],
  ['echo 9007199254740993 > result.json', {}, '9007199254740993'],
  ['mkfifo result.json', {}, 'not a file'],
  ['yes | head -c 2000000 > result.txt', {}, 'over the limit of 64 KiB'],
  ['yes | head -c 2000000', { capture: true }, 'over the limit of 64 KiB'],
  ['touch saved; sleep 600', { resumable: true }, 'not a directory'],
])('`%s` fails the unit for good', async (script, options, message) => {
  const error = { message: expect.stringContaining(message) };
  expect(await runUnit(inControl(script, options))).toMatchObject({ action: 'fail-unit', error });
});

test('rules go by exit code or signal, and the error quotes the last output', async () => {
  const onError = [
    { exitCodes: [2, 3], action: 'fail-unit' },
    { exitCodes: [75], action: 'retry-free' },
    { codes: ['SIGKILL'], action: 'fail-job' },
  ];
  const run = (script: string) => runUnit(shell(script, { onError }));
  expect(await run('echo first >&2; echo "no such file" >&2; exit 3')).toMatchObject({
    action: 'fail-unit',
    error: { message: 'sh exited with code 3: no such file', stack: expect.stringContaining('| first') },
  });
  expect(await run('exit 75')).toMatchObject({ action: 'retry-free' });
  expect(await run('exit 1')).toMatchObject({ action: 'retry' });
  expect(await run('kill -9 $$')).toMatchObject({ action: 'fail-job', error: { message: 'sh was ended by SIGKILL' } });
});

test('of a flood of output the tail is kept', async () => {
  const { output } = await runUnit(shell('yes | head -c 20000000; echo the end'));
  expect(output).toHaveLength(8192);
  expect(output.endsWith('y\nthe end\n')).toBe(true);
});

test('what a program leaves idle is ended after a while, and its output says so', async () => {
  const { outcome, output } = await runUnit(inControl('touch litter; sleep 600 & echo $! "$PWD"'));
  const [child, folder] = output.split(/\s/);
  expect([outcome, existsSync(folder), isRunning(Number(child))]).toEqual(['succeeded', false, false]);
  expect(output).toContain(`[spotbatch: ending what the program left idle: sleep (${child})]`);
});

test('a success waits for a filter that is still working on what the program printed', async () => {
  const archive = join(tempDir('archive'), 'numbers.gz');
  const script = 'seq 300000 > >(cat > "$0.raw"; sleep 0.3; gzip -9 < "$0.raw" > "$0")';
  expect(await runUnit(command({ program: 'bash', args: ['-c', script, archive] }))).toMatchObject({
    outcome: 'succeeded',
  });
  expect(gunzipSync(readFileSync(archive)).toString().endsWith('\n300000\n')).toBe(true);
});

test('a program can open /dev/stdout and /dev/stderr', async () => {
  const script = 'set -e; echo out > /dev/stdout; echo err > /dev/stderr';
  expect(await runUnit(shell(script))).toMatchObject({ outcome: 'succeeded', output: 'out\nerr\n' });
  expect(await runUnit(shell(script, { capture: true }))).toMatchObject({ result: 'out', output: 'err\n' });
});

test("a failing program's captured output is kept", async () => {
  const run = await runUnit(shell('echo the details; echo it broke >&2; exit 1', { capture: true }));
  expect(run).toMatchObject({
    output: 'the details\nit broke\n',
    error: { message: 'sh exited with code 1: it broke' },
  });
});

test('what Python printed before a timeout is kept', async () => {
  const task = command({ program: 'python3', args: ['-c', 'import time; print("step 1"); time.sleep(600)'] });
  expect(await runUnit(task, { attemptTimeout: '3s' })).toMatchObject({ outcome: 'failed', output: 'step 1\n' });
});

test('a timeout ends descendants in other groups and sessions', async () => {
  const script = 'timeout 600 sleep 600 & echo $!; setsid sleep 600 & echo $!; wait';
  const { output } = await runUnit(shell(script), { attemptTimeout: '1s' });
  expect(output.match(/^\d+$/gm).map((pid) => isRunning(Number(pid)))).toEqual([false, false]);
});

test('a program is given a checkpoint of another version only if it names that version', async () => {
  const inMemory = new InMemoryUnit({});
  const attempt = (script, options) => inMemory.attempt(prepareTask('test', inControl(script, options)));
  await attempt('mkdir saving; mv saving saved; exit 1', { checkpoint: { version: 1 } });
  const upgraded = (options) =>
    attempt('echo $SPOTBATCH_RESTORED_VERSION > result.txt', { checkpoint: { version: 2 }, ...options });
  expect(await upgraded({})).toMatchObject({ outcome: 'interrupted', error: { code: 'version_mismatch' } });
  expect(await upgraded({ migrateFrom: [1] })).toMatchObject({ outcome: 'succeeded', result: '"1"' });
});

test('a timeout ends a group that ignores SIGTERM', async () => {
  const run = await runUnit(shell('trap "" TERM; sleep 600 & echo $!; wait'), { attemptTimeout: '1s' });
  expect(run).toMatchObject({ outcome: 'failed', error: { code: 'attempt_timeout' } });
  await until(() => !isRunning(Number(run.output)));
});

test('if the launcher is killed its programs are too, and the next attempt gets a new one', async () => {
  // The pause lets its first line out, which shows that the worker knows of it.
  const run = await runUnit(inControl('echo $$; echo 1 > progress; sleep 0.5; kill -9 $PPID; sleep 600'));
  expect(run).toMatchObject({ outcome: 'lost', error: { message: expect.stringContaining('launcher') } });
  await until(() => !isRunning(Number(run.output)));
  expect(await runUnit(shell('true'))).toMatchObject({ outcome: 'succeeded' });
});

test('a shutdown that ends a launcher as it starts counts as a signal to its programs', async () => {
  const terminate = ({ process: child }) => child.once('spawn', () => child.kill('SIGTERM'));
  subscribe('child_process', terminate);
  const launcher = new Launcher();
  unsubscribe('child_process', terminate);
  const tree = launch(launcher, { file: '/bin/sh', args: ['-c', 'true'] });
  await tree.ended;
  expect(tree.shutdownReached).toBe('leader');
});

test('a program that exits in time succeeds, however long its folder takes to remove', async () => {
  const pipe = join(tempDir('pipe'), 'pipe');
  execFileSync('mkfifo', [pipe]);
  await runUnit(shell('true'));
  // Until the pipe has a writer, these hold every thread that Node has for files.
  const readers = Array.from({ length: Number(process.env.UV_THREADPOOL_SIZE ?? 4) }, () => readFile(pipe));
  setTimeout(() => execFileSync('sh', ['-c', ': > "$0"', pipe]), 1500);
  const run = await runUnit(shell('echo $SPOTBATCH_CONTROL', { capture: true }), { attemptTimeout: '1s' });
  expect(run).toMatchObject({ outcome: 'succeeded' });
  expect(existsSync(run.result)).toBe(false);
  await Promise.all(readers);
});

test('programs that come one by one share a launcher, and a rush of them is spread over a few', async () => {
  const order = { file: '/bin/sh', args: ['-c', 'echo $PPID'], env: {}, captureBytes: 100 };
  const parent = async () => Number((await launch(chooseLauncher(), order).ended).captured);
  const alone = new Set();
  for (let run = 0; run < 60; run++) alone.add(await parent());
  expect(alone.size).toBe(1);

  const rushed = new Set(await Promise.all(Array.from({ length: 250 }, parent)));
  expect(rushed.size).toBe(Math.min(4, availableParallelism()));
  for (const pid of [...alone, ...rushed]) expect(pid > 0 && isRunning(pid)).toBe(true);
});

test.each([
  [{ program: 'no-such-program' }, 'there is no program "no-such-program" on PATH'],
  [{ program: 'gzip -k' }, 'give each argument apart'],
  [{ program: './package.json' }, 'is not an executable file'],
  [{ program: 'sh', cwd: 'nowhere' }, 'is not a directory'],
  [{ program: 'sh', args: '-c true' }, 'must be a list'],
  [{ program: 'sh', stopSignal: 'TERM' }, 'such as SIGTERM'],
  [{ program: 'sh', resumeable: true }, 'Did you mean resumable?'],
])('%j is refused before any unit runs', async (definition, message) => {
  await expect(runUnit(command(definition))).rejects.toThrow(message);
});

const summing = (saved: string) => `
  step=0 sum=0
  [ -z "$SPOTBATCH_RESTORED" ] || . "$SPOTBATCH_RESTORED/state"
  while [ $step -lt 4 ]; do
    step=$((step + 1)); sum=$((sum + step))
    if [ -d save ]; then
      mv save saving; echo "${saved}" > saving/state; mv saving saved
      [ ! -e stop ] || exit 0
    fi
  done
  echo $sum > result.json; touch done`;

test('a shell script resumes from its saves, and the kit catches one that forgets its sum', async () => {
  const check = (saved: string) => checkTask(inControl(summing(saved), { resumable: true }));
  expect(await check('step=$step sum=$sum')).toMatchObject({ result: 10 });
  await expect(check('step=$step')).rejects.toThrow('result was 0, not 10');
});
