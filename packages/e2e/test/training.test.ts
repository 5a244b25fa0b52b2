import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { s3Available, until } from '@spotbatch/testbed';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stepsOf, useSavingRig } from './saving/rig.ts';

const SEED = Number(process.env.SPOTBATCH_TEST_SEED ?? 3);
const SIGNALS = ['SIGKILL', 'SIGTERM', 'SIGKILL', 'SIGTERM', 'SIGKILL', 'SIGTERM'];
const SPEC = {
  task: 'train',
  items: [{ rate: 0.003 }, { rate: 0.01 }, { rate: 0.03 }],
  width: 3,
  params: { steps: 6000 },
};

const faults = fc.tuple(
  fc.shuffledSubarray(SIGNALS, { minLength: SIGNALS.length }),
  fc.array(fc.record({ unit: fc.nat(2), afterMs: fc.nat(400) }), { minLength: SIGNALS.length }),
);

describe.skipIf(!s3Available())('the training example on S3', () => {
  const rig = useSavingRig({ onS3: true });

  test('ends with the same bytes, however its 3 workers are killed and stopped', { timeout: 180_000 }, async () => {
    const workers = await Promise.all([rig.startWorker(), rig.startWorker(), rig.startWorker()]);
    const calm = await rig.submit(SPEC);
    await calm.ends({ state: 'finished' });

    const job = rig.job();
    const slowly = join(rig.system.dir, job.id, 'slowly');
    writeFileSync(slowly, '');
    await rig.client.submit({ id: job.id, ...SPEC });
    const [[signals, moments]] = fc.sample(faults, { seed: SEED, numRuns: 1 });
    for (const [at, signal] of signals.entries()) {
      const { unit, afterMs } = moments[at];
      const holder = () => job.starts.findLast(({ index }) => index === unit)?.pid;
      const victim = await until(() => workers.find(({ pid, alive }) => alive && pid === holder()));
      await sleep(afterMs);
      victim.signal(signal);
      await victim.exited;
      workers.push(await rig.startWorker());
    }
    rmSync(slowly);

    const status = await job.ends({ state: 'finished', failedAttempts: 0 });
    expect(Math.min(status.losses, status.interruptions)).toBeGreaterThan(1);
    expect(stepsOf(job.starts).filter((step) => step > 0).length).toBeGreaterThan(2);
    expect(await job.results()).toEqual(await calm.results());
    for (const { result } of await job.results()) expect(result.accuracy).toBeGreaterThan(0.9);
    expect(await rig.download(job, '2')).toEqual(await rig.download(calm, '2'));
    for (const ms of Object.values(status.checkpoints.lost)) expect(ms).toBeGreaterThan(0);
    await rig.isTidy(job);
    // Each unit keeps a state, its marker and a pointer.
    expect(await rig.stored(job)).toHaveLength(9);
  });
});
