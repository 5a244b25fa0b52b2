import { expect, test } from 'vitest';
import { unit } from './rig.ts';

const HANDED_BACK = { fault: 'version_mismatch', consequence: 'hand_back' };

async function savedAs(...versions) {
  const one = unit();
  for (const version of versions) await one.attempt({ version }).checkpoint(`state of ${version}`);
  return one;
}

test('a caller can take a state as it is, and learn its version', async () => {
  for (const [saved, told] of [
    [1, '1'],
    ['beta', 'beta'],
    [undefined, null],
    [2, '2'],
  ]) {
    const attempt = (await savedAs(saved)).attempt({ version: 2 });
    expect([await attempt.restore({ migrate: (state) => state }), attempt.restoredVersion]).toEqual([
      `state of ${saved}`,
      told,
    ]);
  }
});

test('migrate is not given a higher version, and can decline any other', async () => {
  const migrate = () => expect.unreachable('it cannot know that version');
  await expect((await savedAs(10)).restore({ version: 9, migrate })).rejects.toMatchObject(HANDED_BACK);
  await expect((await savedAs('b')).restore({ version: 'a', migrate() {} })).rejects.toMatchObject(HANDED_BACK);
});

test('an old worker does not fall back past a version that it does not know', async () => {
  const one = await savedAs(1, 2);
  one.ledger.failures = 2;
  await expect(one.restore({ version: 1 })).rejects.toMatchObject(HANDED_BACK);
  expect(await one.restore({ version: 2 })).toBe('state of 2');
});

test('a migrate that throws has restored nothing, so its failure counts against no checkpoint', async () => {
  const one = await savedAs(1);
  await expect(one.restore({ version: 2, migrate: () => Promise.reject(new Error('a bug')) })).rejects.toThrow('a bug');
  expect(one.eventsOf('restored')).toEqual([]);
});
