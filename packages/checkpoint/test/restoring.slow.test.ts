import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir, until } from '@spotbatch/testbed';
import { describe, expect, test } from 'vitest';
import {
  CheckpointError,
  deleteJob,
  directory,
  downloadCheckpoint,
  findJobs,
  listCheckpoints,
  MemoryStore,
  readCheckpoint,
} from '../dist/index.js';
import {
  ADDRESS,
  directoryStore,
  flipByte,
  intercept,
  JOB,
  namesOf,
  readFiles,
  UNWIND,
  unit,
  writeFiles,
} from './rig.ts';

async function saved(...states) {
  const one = unit(directoryStore());
  await one.save(...states);
  return one;
}

test('with no checkpoint it gives undefined, and a retry resumes from the newest', async () => {
  const one = await saved();
  expect(await one.restore()).toBeUndefined();
  await one.save(null, 0);
  expect(await one.restore()).toBe(0);
});

test('with no store it names the setting before any work is done', async () => {
  const restoring = unit()
    .attempt({ store: () => undefined })
    .restore();
  await expect(restoring).rejects.toMatchObject({
    code: 'bad_setting',
    message: expect.stringContaining('SPOTBATCH_CHECKPOINTS'),
  });
});

describe('damage', () => {
  test.each([
    ['a flipped byte', flipByte],
    ['a deleted object', (store, key) => store.delete([key])],
    ['a shorter object', (store, key) => store.put(key, Buffer.from('spotbatch'))],
    ['a longer object', (store, key) => store.put(key, Buffer.alloc(100_000))],
  ])('%s falls back to the one before, which then stays kept', async (_, damage) => {
    const one = await saved('a', 'b', 'c');
    await damage(one.store, one.ledger.kept[0].key);
    const attempt = one.attempt();
    expect(await attempt.restore()).toBe('b');
    expect([one.sequences(), one.eventsOf('damaged').length]).toEqual([[2, 1], 1]);
    await attempt.checkpoint('d');
    await attempt.close();
    expect([one.sequences(), await one.names()]).toEqual([[4, 2, 1], namesOf('1-1', '1-2', '2-1')]);
  });

  test("another unit's checkpoint is not restored", async () => {
    const one = await saved('ours');
    const other = unit(one.store, { ...ADDRESS, unit: 8 });
    await other.save('theirs');
    one.ledger.kept = [...other.ledger.kept, ...one.ledger.kept];
    expect(await one.restore()).toBe('ours');
  });

  test('with none intact the unit fails, nothing is forgotten, and a task that catches it cannot save', async () => {
    const one = await saved('a', 'b');
    const attempt = one.attempt({ store: directoryStore });
    const error = await attempt.restore().catch((error) => error);
    expect(error).toMatchObject({
      fault: 'damaged',
      consequence: 'fail_unit',
      message: expect.stringContaining('no intact checkpoint'),
    });
    await expect(attempt.checkpoint('from zero')).rejects.toBe(error);
    await expect(attempt.boundary(() => 'from zero')).rejects.toBe(error);
    expect([attempt.failure, await one.restore()]).toEqual([error, 'b']);
  });

  test('a newer format is handed back, and not passed over', async () => {
    const one = await saved('a', 'b');
    one.ledger.kept[0].format++;
    await expect(one.restore()).rejects.toMatchObject({ fault: 'newer_format', consequence: 'hand_back' });
    expect(one.sequences()).toEqual([2, 1]);
  });
});

describe('a store that forbids', () => {
  const forbidding = (store) => () =>
    intercept(store, { get: () => Promise.reject(new CheckpointError('forbidden', 'Allow it.')) });

  test('is tried for a while, and then the unit is handed back', async () => {
    const one = await saved('a', 'b');
    await expect(one.attempt({ store: forbidding(one.store), patienceMs: 500 }).restore()).rejects.toMatchObject({
      consequence: 'hand_back',
    });
    expect([one.sequences(), one.eventsOf('damaged'), one.eventsOf('restore_delayed').length > 0]).toEqual([
      [2, 1],
      [],
      true,
    ]);
  });

  test('does not hold up a stop', async () => {
    const one = await saved('a');
    const attempt = one.attempt({ store: forbidding(one.store), patienceMs: 3_600_000 });
    const restoring = attempt.restore();
    await until(() => one.eventsOf('restore_delayed').length > 0);
    attempt.requestStop({ withinMs: 3_600_000, error: UNWIND });
    attempt.requestStop({ withinMs: 60_000, error: new Error('A second, more urgent order') });
    await expect(restoring).rejects.toBe(UNWIND);
    expect([attempt.hasUnwound, attempt.lastSaveLanded]).toEqual([true, null]);
  });
});

describe('a checkpoint that seems poisonous', () => {
  test('is passed over, and leaves only when a new one takes its place', async () => {
    const one = await saved('a', 'b', 'c');
    one.ledger.failures = 4;
    const attempt = one.attempt();
    expect([await attempt.restore(), one.sequences()]).toEqual(['a', [3, 2, 1]]);
    await attempt.checkpoint('d');
    await attempt.close();
    expect([one.sequences(), await one.names()]).toEqual([[4, 1], namesOf('1-1', '2-1')]);
  });

  test('is still better than starting from zero', async () => {
    const one = await saved('a', 'b');
    one.ledger.failures = 2;
    await flipByte(one.store, one.ledger.kept[1].key);
    expect(await one.restore()).toBe('b');
  });
});

describe('versions', () => {
  test.each([
    [1, 2],
    [undefined, 1],
    [1, undefined],
  ])('a state of version %s is not given to a task of version %s', async (was, is) => {
    const one = unit();
    await one.attempt({ version: was }).checkpoint('old');
    await expect(one.restore({ version: is })).rejects.toMatchObject({
      fault: 'version_mismatch',
      consequence: 'hand_back',
    });
    expect(await one.restore({ version: was })).toBe('old');
  });

  test('migrate is called for another version only, and saves bear the new one', async () => {
    const one = await saved('old');
    const options = { version: 2, migrate: async (state, from) => `${state} from ${from}` };
    const attempt = one.attempt();
    await attempt.checkpoint(await attempt.restore(options));
    expect([await one.restore(options), one.ledger.kept[0].version]).toEqual(['old from null', '2']);
  });
});

describe('with no ledger', () => {
  const NEW = { ...ADDRESS, incarnation: '2000' };
  const RESUMING = { sources: [{ job: JOB.job, by: 'position' }] };

  test('order is by committed number, not by name or time', async () => {
    const one = await saved('first');
    one.ledger.kept[0].sequence = 9997;
    for (let burnt = 0; burnt < 6; burnt++) one.ledger.claim();
    for (const state of [9998, 9999, 10_000]) await one.save(state);
    const { checkpoints } = await listCheckpoints(one.store, ADDRESS);
    expect(checkpoints.map(({ sequence }) => sequence)).toEqual([10_000, 9999, 9998]);
    expect(await unit(one.store, NEW).attempt(RESUMING).restore()).toBe(10_000);
  });

  test('an object that was never committed is not resumed from', async () => {
    const one = await saved('committed');
    await expect(one.attempt({ around: () => ({ commit: async () => 'revoked' }) }).checkpoint('not')).rejects.toThrow(
      /lease/,
    );
    expect(await unit(one.store, NEW).attempt(RESUMING).restore()).toBe('committed');
  });

  test('after its first save, a new job needs nothing of the old one', async () => {
    const old = await saved(directory(writeFiles(tempDir(), { a: 'unchanged' })));
    const one = unit(old.store, NEW);
    one.ledger.claim();
    const attempt = one.attempt(RESUMING);
    await attempt.checkpoint(await attempt.restore());
    expect((await findJobs(one.store, JOB)).map(({ incarnation }) => incarnation)).toEqual(['2000', '1799']);
    while (!(await deleteJob(one.store, JOB)).done);
    expect(readFiles((await one.attempt(RESUMING).restore()).path)).toEqual({ a: 'unchanged' });
  });

  test('a unit that the old job never saved starts afresh, and says so; a job that is gone is an error', async () => {
    const one = unit((await saved('a')).store, { ...NEW, unit: 0 });
    expect([await one.attempt(RESUMING).restore(), one.events]).toEqual([undefined, [{ type: 'nothing_to_resume' }]]);
    await expect(unit(new MemoryStore(), NEW).attempt(RESUMING).restore()).rejects.toThrow(/retention/);
  });

  test('a damaged marker is not "no checkpoint"', async () => {
    const old = await saved('a');
    await flipByte(old.store, old.ledger.kept[0].key.replace('.state', '.committed'), 0);
    await expect(unit(old.store, NEW).attempt(RESUMING).restore()).rejects.toMatchObject({
      fault: 'damaged',
    });
  });

  test('a checkpoint is downloaded whole or not at all, and never over other files', async () => {
    const one = await saved({ step: 1n, work: directory(writeFiles(tempDir(), { a: 'text' })) });
    const [[ref], parent] = [one.ledger.kept, tempDir()];
    await downloadCheckpoint(one.store, ref, join(parent, 'copy'));
    const state = await readCheckpoint(join(parent, 'copy'));
    expect([state.step, readFiles(state.work.path)]).toEqual([1n, { a: 'text' }]);
    await expect(downloadCheckpoint(one.store, ref, parent)).rejects.toThrow(/in use/);
    await flipByte(one.store, ref.files.key);
    await expect(downloadCheckpoint(one.store, ref, join(parent, 'second'))).rejects.toMatchObject({
      fault: 'damaged',
    });
    expect(readdirSync(parent)).toEqual(['copy']);
  });
});
