import { s3Available, until } from '@spotbatch/testbed';
import { beforeEach, describe, expect, test } from 'vitest';
import { resumedAt, useSavingRig } from './saving/rig.ts';

// Under Sentinel a replica would be promoted with its own data, instead of the master loading its file.
describe.skipIf(process.env.SPOTBATCH_TEST_REDIS === 'sentinel')('after Redis is restored from a backup', () => {
  const rig = useSavingRig({ onS3: s3Available() });
  let [job, worker] = [];

  beforeEach(async () => {
    worker = await rig.startWorker();
    job = await rig.submit({ task: 'stepwise' });
    await rig.countTo(job, 2);
  });

  /** Backs up, lets the unit save until all that the backup lists is pruned, and goes back. Gives what was kept. */
  async function goBackInTime(goOn = () => {}) {
    const listed = await rig.kept(job);
    await rig.onMasters('SAVE');
    await goOn();
    await rig.countTo(job, 9, listed[0].sequence + 7);
    await rig.isTidy(job);
    const kept = await rig.kept(job);
    await worker.kill();
    await rig.redis.restart();
    await until(async () => (await rig.kept(job))[0].key === listed[0].key);
    return kept;
  }

  test('the next attempt goes on from the newest checkpoint, and none is deleted', async () => {
    const kept = await goBackInTime();
    expect(await resumedAt(job, await rig.startWorker())).toBe(9);
    expect(await rig.kept(job)).toEqual(kept);
    await rig.isTidy(job);
    job.order({ upTo: 10, finish: true });
    await job.ends({ state: 'finished', failedAttempts: 0 });
    expect((await rig.download(job)).step).toBe(10);
  });

  test('the sweep adopts the checkpoints of a unit that does not run again', async () => {
    const kept = await goBackInTime();
    await rig.client.cancel(job.id);
    await until(async () => (await rig.numbers(job))[0] === 9);
    await rig.isTidy(job);
    expect([await rig.kept(job), (await rig.download(job)).step]).toEqual([kept, 9]);
  });

  test('a rollback covers the forgotten checkpoints too, and is not undone', async () => {
    await rig.pause(job);
    await goBackInTime(() => rig.client.resume(job.id));
    // The pause saved step 2 again, so checkpoint 9 holds step 8.
    expect(await rig.client.checkpoints.rollBack(job.id, 0, 9)).toMatchObject([{ sequence: 9 }, { sequence: 8 }]);
    const successor = await rig.startWorker();
    await rig.client.resume(job.id);
    expect(await resumedAt(job, successor)).toBe(8);
  });
});
