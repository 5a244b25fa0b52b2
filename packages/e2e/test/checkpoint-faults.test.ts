import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { s3Available, startProcess, startProxy, tempDir, until } from '@spotbatch/testbed';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI } from '../src/system.ts';
import { resumedAt, stepsOf, TASKS, useSavingRig } from './saving/rig.ts';
import { startGate } from './saving/s3-gate.ts';

const MIB = 1024 * 1024;

describe.skipIf(!s3Available())('on S3', () => {
  const rig = useSavingRig({ onS3: true });
  const saveError = async (job) => (await job.status()).checkpoints.latest.saveError;

  async function gatedWorker() {
    const gate = await startGate(rig.s3);
    return { gate, worker: await rig.startWorker({ env: gate.env }) };
  }

  /** A job that has checkpoints 2, 3 and 4, and no attempt. */
  async function failedAtFour() {
    const job = await rig.submit({ task: 'stepwise', retryBudget: 1 }, { upTo: 4, failAt: 4 });
    await job.ends({ state: 'failed' });
    await rig.isTidy(job);
    job.order({ upTo: 5, finish: true, failAt: null });
    return job;
  }

  test('killed at each step of a publish, a unit resumes from its last commit, and leftovers go', async () => {
    const job = await rig.submit({ task: 'stepwise' });
    let committed = 0;
    // The commit comes between the copy and the marker. The temporary key is deleted first, and then what is pruned.
    for (const [step, skip, isCommitted] of [
      ['mark', 3, true],
      ['upload', 0, false],
      ['copy', 0, false],
      ['delete', 0, true],
      ['delete', 1, true],
    ]) {
      const { gate, worker } = await gatedWorker();
      expect(await resumedAt(job, worker)).toBe(committed);
      const held = gate.hold(step, skip);
      const upTo = Math.max(4, committed + 1);
      job.order({ upTo });
      await held;
      await worker.kill();
      if (isCommitted) committed = upTo;
      job.order({ upTo: committed });
    }
    expect((await rig.stored(job)).length).toBeGreaterThan(6);

    job.order({ finish: true });
    expect(await resumedAt(job, await rig.startWorker())).toBe(6);
    await job.ends({ state: 'finished', failedAttempts: 0 });
    await rig.isTidy(job);
    expect(await rig.numbers(job)).toEqual([6]);
  }, 120_000);

  test('a checkpoint holds the state of its boundary, though the task went on during the upload', async () => {
    const { gate } = await gatedWorker();
    const job = await rig.submit({ task: 'background', params: { fillerBytes: 40 * MIB } }, { upTo: 1 });
    const letThrough = await gate.hold('upload');
    job.order({ upTo: 9 });
    await until(() => job.records('step').length === 9);
    // No later save lands, so the first is not pruned.
    gate.hold('copy', 1);
    letThrough();
    await until(async () => (await rig.numbers(job)).length > 0);
    const { step, filler } = await rig.download(job, '0', '--number', '1');
    expect([step, Buffer.alloc(40 * MIB, 1).equals(filler)]).toEqual([1, true]);
  });

  test('damage to the newest falls back to the one before; with none intact the unit fails and says so', async () => {
    await rig.startWorker();
    const damages = [(key) => rig.flipByte(key), (key) => rig.store.delete([key])];
    for (const damage of damages) {
      const job = await failedAtFour();
      await damage((await rig.kept(job))[0].key);
      await rig.client.retry(job.id);
      const { checkpoints } = await job.ends({ state: 'finished', failedAttempts: 0 });
      expect(stepsOf(job.starts)).toEqual([0, 3]);
      expect(checkpoints.latest.warnings).toContainEqual(expect.stringContaining('went back to checkpoint 3'));
    }

    const job = await failedAtFour();
    for (const [at, { key }] of (await rig.kept(job)).entries()) await damages[at % 2](key);
    await rig.client.retry(job.id, { retryBudget: 10 });
    const { errors } = await job.ends({ state: 'failed', failedUnits: 1, failedAttempts: 1 });
    expect(errors[0].error).toMatchObject({
      code: 'damaged',
      message: expect.stringContaining('no intact checkpoint'),
    });
    expect([stepsOf(job.starts), await rig.numbers(job)]).toEqual([[0], [4, 3, 2]]);
  });

  test('through an outage saves are reported and retried, nothing is pruned, and a restore waits', async () => {
    const proxy = await startProxy(rig.s3.endpoint);
    onTestFinished(proxy.stop);
    const worker = await rig.startWorker({ env: { AWS_ENDPOINT_URL_S3: proxy.url } });
    const job = await rig.submit({ task: 'background' }, { upTo: 2 });
    await until(async () => (await rig.numbers(job))[0] > 3);

    proxy.cut();
    expect(await until(() => saveError(job))).toContain('Check that the store is up');
    const kept = await rig.kept(job);
    job.order({ upTo: 5 });
    await until(() => job.records('step').length === 5);
    expect(await rig.output('status', job.id)).toMatch(/Saves +\d+ committed, \d+ failed.*Failing +Could not/s);
    expect(await rig.kept(job)).toEqual(kept);
    expect(await rig.stored(job)).toEqual(expect.arrayContaining(kept.map(({ key }) => key)));
    proxy.restore();
    await until(async () => (await saveError(job)) === null);

    await rig.pause(job);
    const attempts = job.starts.length;
    proxy.cut();
    job.order({ finish: true });
    await rig.client.resume(job.id);
    await worker.printed(/restore_delayed/);
    expect(job.starts).toHaveLength(attempts);
    proxy.restore();
    await job.ends({ state: 'finished', failedAttempts: 0 });
    expect(job.starts.at(-1).step).toBe(5);
  });

  test('a full disk costs no checkpoint and no budget: saves are reported, and a restore is handed back', async () => {
    const folder = tempDir();
    const resize = (bytes) => writeFileSync(join(folder, 'data'), Buffer.alloc(bytes, bytes % 251));
    // No file that it writes can grow past 1 MiB or so.
    const limited = ['-c', 'ulimit -f 2000 && exec "$@"', 'sh', process.execPath, CLI, 'worker', TASKS];
    const cramped = startProcess('sh', limited, { env: { ...rig.system.env, TMPDIR: tempDir() } });
    onTestFinished(async () => void (await cramped.kill()));
    resize(100);
    const job = await rig.submit({ task: 'background' }, { upTo: 1, folder });
    await until(async () => (await rig.kept(job))[0]?.files);

    resize(4 * MIB);
    expect(await until(() => saveError(job))).toContain('Free some space');
    await rig.pause(job);
    cramped.signal('SIGSTOP');
    const roomy = await rig.startWorker();
    job.order({ upTo: 2 });
    await rig.client.resume(job.id);
    expect(await resumedAt(job, roomy)).toBe(1);
    await until(async () => (await rig.kept(job))[0].bytes > 4 * MIB);

    cramped.signal('SIGCONT');
    await roomy.stop();
    const status = await until(async () => (await job.status()).errors.length > 0 && job.status());
    expect(status).toMatchObject({ failedAttempts: 0, errors: [{ outcome: 'interrupted', error: { code: 'local' } }] });
    expect(await rig.kept(job)).toHaveLength(3);
  });

  test.for([
    ['publish', 'copy', 4],
    ['prune', 'mark', 5],
  ])('a zombie that wakes to %s harms nothing of its successor', async ([, step, committed]) => {
    const { gate, worker: zombie } = await gatedWorker();
    const job = await rig.submit({ task: 'stepwise' });
    await rig.countTo(job, 4);
    await rig.isTidy(job);
    const [held, deletes] = [gate.hold(step), gate.count('delete')];
    job.order({ upTo: 5 });
    const letThrough = await held;
    zombie.signal('SIGSTOP');
    const answered = gate.count(step);
    letThrough();
    await until(() => gate.count(step) > answered);

    expect(await resumedAt(job, await rig.startWorker())).toBe(committed);
    await rig.countTo(job, 6);
    const kept = await rig.kept(job);
    zombie.signal('SIGCONT');
    await zombie.printed(/attempt interrupted/);
    if (step === 'mark') await until(() => gate.count('delete') >= deletes + 2);
    await zombie.stop();

    expect(await rig.kept(job)).toEqual(kept);
    expect(await rig.stored(job)).toEqual(expect.arrayContaining(kept.map(({ key }) => key)));
    job.order({ finish: true });
    await job.ends({ state: 'finished', failedAttempts: 0, losses: 1 });
    await rig.isTidy(job);
  });
});
