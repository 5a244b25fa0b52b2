import { text } from 'node:stream/consumers';
import { stream } from '@spotbatch/checkpoint';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flipByte, namesOf, unit } from './rig.ts';

/** Gives the function that takes the ledger back to how it is now. */
function backUp({ ledger }) {
  const { kept, latestKey } = ledger;
  return () => Object.assign(ledger, { kept, latestKey, fence: null });
}

test('wherever the backup was taken, and whether a sweep or an attempt comes first, the newest state is restored', async () => {
  const check = async (savesPerAttempt, backupAt, sweeps) => {
    const one = unit();
    let [step, restoreBackup] = [0, backUp(one)];
    for (const saves of savesPerAttempt) {
      const attempt = one.attempt();
      await attempt.restore();
      for (let save = 0; save < saves; save++) {
        const contents = ['constant', `${++step}`];
        await attempt.checkpoint(contents.map((content) => stream(() => [content])));
        if (step === backupAt) restoreBackup = backUp(one);
      }
      await attempt.close();
    }
    const [kept, names] = [one.ledger.kept, await one.names()];
    restoreBackup();
    for (let sweep = 0; sweep < sweeps; sweep++) await one.sweep();

    const files = await one.restore();
    expect(await Promise.all(files.map((file) => text(file.open())))).toEqual(['constant', `${step}`]);
    await one.sweep();
    expect([one.ledger.kept, await one.names()]).toEqual([kept, names]);
  };
  const attempts = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(attempts, fc.nat(8), fc.nat(2), check), { seed: 8, numRuns: 40 });
});

test('a sweep spares forgotten checkpoints while the attempt in the backup still counts as live', async () => {
  const one = unit();
  await one.save(1);
  const restoreBackup = backUp(one);
  await one.save(2, 3, 4);
  restoreBackup();
  await one.sweep({ fence: 1 });
  expect([one.sequences(), await one.names()]).toEqual([[1], namesOf('2-1', '2-2', '2-3')]);
});

test("a replaced attempt's save never displaces its successor's, even with a marker and a higher number", async () => {
  const one = unit();
  await one.save('shared');
  const old = { ...one.ledger };
  // This attempt's Redis has been replaced, and goes on taking its commits.
  const zombie = one.attempt({ around: () => ({ kept: async () => old, commit: async (kept) => ({ kept }) }) });
  await one.save('successor');
  for (const state of ['stale', 'staler']) await zombie.checkpoint(state);
  await zombie.close();
  expect(await one.restore()).toBe('successor');
  await one.sweep();
  expect(await one.names()).toEqual(namesOf('1-1', '3-1'));
});

test('a save that was never committed is not adopted, and stays until the unit has saved again', async () => {
  const one = unit();
  await one.save('committed');
  const refused = one.attempt({ around: () => ({ commit: async () => 'revoked' }) });
  await expect(refused.checkpoint('refused')).rejects.toMatchObject({ fault: 'revoked' });
  await one.sweep({ fence: null });
  expect([await one.restore(), await one.names()]).toEqual(['committed', [...namesOf('1-1'), '2-1.state']]);
  await one.save('next');
  await one.sweep();
  expect(await one.names()).toEqual(namesOf('1-1', '4-1'));
});

test('a forgotten checkpoint with a damaged marker is not "no checkpoint", and is not deleted', async () => {
  const one = unit();
  const restoreBackup = backUp(one);
  await one.save(1);
  await flipByte(one.store, one.ledger.latestKey.replace('.state', '.committed'), 0);
  restoreBackup();
  expect((await one.sweep({ succeeded: true })).deleted).toBe(0);
  await expect(one.restore()).rejects.toMatchObject({ fault: 'damaged' });
});
