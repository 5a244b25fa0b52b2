import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning, processState, signalWholeService, tempDir, until } from '@spotbatch/testbed';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useRig } from './rig/rig.ts';

const rig = useRig();

async function startWorker(env = {}, concurrency = 4) {
  const worker = await rig.system.worker(join(import.meta.dirname, 'rig/programs.ts'), concurrency, { env });
  onTestFinished(async () => void (await worker.kill()));
  return worker;
}

/** Submits a job of one unit, and waits until its program has a child. */
async function start(spec) {
  const job = await rig.submit(spec);
  const [, ...pids] = await until(async () => /pids (\d+) (\d+)/.exec((await rig.client.unit(job.id, 0)).output));
  return { job, pids: pids.map(Number), allGone: () => until(() => !pids.map(Number).some(isRunning)) };
}

test('awkward items reach a program intact, as an argument and as a variable', async () => {
  const items = ['a b; $(x)', 'Zoë\'s "file".txt', 'ü'.repeat(50_000), '-rf', '{index} * `x` \\'];
  writeFileSync(join(rig.system.dir, 'items.txt'), items.join('\n'));
  writeFileSync(join(rig.system.dir, 'job.yaml'), 'task: record\nwidth: 4\nid: awkward\nitems: items.txt');
  const script = 'printf "%s" "$2"; printf "%s|%s|%s" $# "$2" "$SPOTBATCH_ITEM" > "$SPOTBATCH_INDEX.seen"';
  const worker = rig.system.launch(['worker', '--task', 'record', '--', 'sh', '-c', script, 'sh', '--', '{}']);
  onTestFinished(async () => void (await worker.kill()));
  expect(await rig.system.command(['submit', 'job.yaml', '--wait'])).toMatchObject({ code: 0 });
  for (const [index, item] of items.entries()) {
    expect(readFileSync(join(rig.system.dir, `${index}.seen`), 'utf8')).toBe(`2|${item}|${item}`);
  }
  expect((await rig.system.command(['logs', 'awkward', '1'])).stdout).toBe(`${items[1]}\n`);
});

describe("a program's whole process tree ends", () => {
  test('on cancel, although it ignores SIGTERM; until then its progress shows', async () => {
    const worker = await startWorker();
    const { job, allGone } = await start({ task: 'ignoresSigterm' });
    const progress = await until(async () => (await rig.client.unit(job.id, 0)).progress);
    expect(progress).toEqual({ fraction: 0.25, message: 'of the way' });
    await rig.client.cancel(job.id);
    await job.ends({ state: 'cancelled', interruptions: 1, failedAttempts: 0 });
    await allGone();
    expect(worker.output).toMatch(/"job":"job-\d+-of-test".*"unit":0.*"output":"pids/);
  });

  test.for([
    ['leavesItsGroup', 'a killed worker', (worker) => worker.kill()],
    ['leavesItsGroup', 'a cancel', (_, job) => rig.client.cancel(job.id)],
    ['checked', 'a killed worker', (worker) => worker.kill()],
    ['checked', 'a cancel', (_, job) => rig.client.cancel(job.id)],
  ])('%s, on %s', async ([task, , strike]) => {
    const worker = await startWorker();
    const { job, allGone } = await start({ task });
    await strike(worker, job);
    await allGone();
  });

  test('when its worker hears that it was reaped; while the worker is cut off, it is suspended', async () => {
    const { proxy, env } = await rig.proxy();
    await startWorker(env);
    const { job, pids, allGone } = await start({ task: 'ignoresSigterm' });
    proxy.cut();
    await until(() => pids.every((pid) => processState(pid) === 'T'));
    await job.reaches({ losses: 1 });
    proxy.restore();
    await allGone();
  });

  test('when a frozen worker wakes; until then it is frozen too', async () => {
    const worker = await startWorker();
    const { job, pids, allGone } = await start({ task: 'ignoresSigterm' });
    worker.signal('SIGSTOP');
    await until(() => pids.every((pid) => processState(pid) === 'T'));
    await job.reaches({ losses: 1 });
    worker.signal('SIGCONT');
    await allGone();
    await job.ends({ state: 'finished', failedAttempts: 0 });
  });
});

test('in a drain, exit code 0 counts only from a program that was not told to stop, or says it is done', async () => {
  const worker = await startWorker();
  const release = join(rig.system.dir, 'release');
  const specs = [
    { task: 'leavesOnStop', items: ['leaves'] },
    { task: 'hasStopSignal' },
    { task: 'leavesOnStop', items: ['finishes'] },
    { task: 'ignoresStop', items: [release] },
  ];
  const jobs = (await Promise.all(specs.map(start))).map(({ job }) => job);
  const stopped = worker.stop();
  await jobs[0].reaches({ interruptions: 1 });
  writeFileSync(release, '');
  expect(await stopped).toMatchObject({ code: 0 });
  const outcomes = await Promise.all(jobs.map((job) => job.outcomes(0)));
  expect(outcomes).toEqual([['interrupted'], ['interrupted'], ['succeeded'], ['succeeded']]);
});

test('a program that a shutdown has signalled succeeds only if it says it is done, and never fails', async () => {
  const worker = await startWorker({}, 5);
  const specs = [
    { task: 'exitsOnSigterm', items: [0] },
    { task: 'exitsOnSigterm', items: [1] },
    { task: 'resumableExitsOnSigterm' },
    { task: 'crashingOnStop' },
    { task: 'exitsOnSigterm', items: ['done'] },
  ];
  const started = await Promise.all(specs.map(start));
  signalWholeService(worker);
  expect(await worker.exited).toMatchObject({ code: 0 });
  const outcomes = await Promise.all(started.map(({ job }) => job.outcomes(0)));
  expect(outcomes.flat()).toEqual([...Array(4).fill('interrupted'), 'succeeded']);
});

test('a program that is done has not succeeded if a shutdown ends the filter that was still working for it', async () => {
  const worker = await startWorker();
  const { job, pids } = await start({ task: 'leavesAFilter' });
  signalWholeService(worker);
  await worker.printed(/draining/);
  // It has lost its parent, but is still part of the service.
  process.kill(pids[0], 'SIGTERM');
  await worker.exited;
  expect(await job.outcomes(0)).toEqual(['interrupted']);
});

test('a program that exits with an error once it was told to stop is not charged', async () => {
  await startWorker();
  const { job } = await start({ task: 'crashingOnStop' });
  await rig.client.pause(job.id);
  await job.reaches({ running: 0, interruptions: 1, failedAttempts: 0 });
});

test('a save that is handed over just before the exit is committed before the success, as the last', async () => {
  await startWorker();
  const job = await rig.submit({ task: 'lastSave' });
  await job.ends({ state: 'finished' });
  const [newest] = (await rig.client.checkpoints.list(job.id)).items;
  expect([newest.bytes > 20_000_000, newest.final]).toEqual([true, true]);
});

test('a resumable program that never answers a request to save gets a warning', async () => {
  await startWorker();
  const job = await rig.submit({ task: 'neverSaves' });
  const warning = await until(async () => (await job.status()).checkpoints.latest.warnings[0]);
  expect(warning).toMatch(/Unit 0 has worked for .* without saving.*has not answered/);
});

test("a worker goes on when its scratch folder is removed, and a frozen worker's folder is left alone", async () => {
  const TMPDIR = tempDir('scratch');
  const worker = await startWorker({ TMPDIR });
  const [folder] = readdirSync(TMPDIR)
    .filter((name) => name.includes('worker'))
    .map((name) => join(TMPDIR, name));
  rmSync(folder, { recursive: true });
  await (await rig.submit({ task: 'lastSave' })).ends({ state: 'finished', failedAttempts: 0, interruptions: 0 });

  worker.signal('SIGSTOP');
  const abandoned = join(TMPDIR, 'spotbatch-worker-99999999-abcdef');
  mkdirSync(abandoned);
  for (const path of [folder, abandoned]) utimesSync(path, 0, 0);
  await startWorker({ TMPDIR });
  await until(() => !existsSync(abandoned));
  expect(existsSync(folder)).toBe(true);
});

test("a program's own time for writing counts as the cost of a save", async () => {
  await startWorker();
  const job = await rig.submit({ task: 'slowWriter' });
  expect(await until(async () => (await job.status()).checkpoints.latest.stallMs)).toBeGreaterThan(500);
});

test('a save uploads only the files that changed', async () => {
  const worker = await startWorker({ SPOTBATCH_LOG_LEVEL: 'debug' });
  await (await rig.submit({ task: 'shards', unitAttempts: 2 })).ends({ state: 'failed' });
  const [, first, second] = await worker.printed(/"sentBytes":(\d+)[\s\S]*"sentBytes":(\d+)/);
  expect(Number(first)).toBeGreaterThan(1_000_000);
  expect(Number(second)).toBeLessThan(100_000);
});

test('rules by exit code fail the unit, fail the job, or retry without charge for a while', async () => {
  await startWorker();
  const ends = async (items, fields) =>
    (await rig.submit({ task: 'exiting', items, width: 1, unitAttempts: 2 })).ends(fields);
  await ends([2, 0], { reason: 'units_failed', failedAttempts: 1, succeeded: 1 });
  await ends([3, 0], { reason: 'failed_by_task', failedAttempts: 1, succeeded: 0 });
  await ends([75], { reason: 'units_failed', interruptions: 2, failedAttempts: 2 });
});

test("after retention nothing is left of a program's output, progress or saves, although its worker died", async () => {
  const worker = await startWorker();
  const { job } = await start({ task: 'savesAndReports', retention: '1s' });
  const stored = () =>
    readdirSync(join(rig.system.dir, 'checkpoints'), { recursive: true }).filter((path) => path.includes(job.id));
  await until(async () => (await rig.client.unit(job.id, 0)).progress && (await job.status()).checkpoints.saves);
  expect(stored()).not.toEqual([]);
  await Promise.all([worker.kill(), rig.client.cancel(job.id)]);
  await expect.poll(() => rig.keysMentioning(job.id), { timeout: 45_000 }).toEqual(['sb:{audit}']);
  expect(stored()).toEqual([]);
});
