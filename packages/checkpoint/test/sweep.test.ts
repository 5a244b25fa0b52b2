import { text } from 'node:stream/consumers';
import { deleteJob, listJobCheckpoints, MemoryStore, stream } from '@spotbatch/checkpoint';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADDRESS, flipByte, gate, intercept, JOB, namesOf, sweepAll, unit } from './rig.ts';

const files = (...contents) => contents.map((content) => stream(() => [String(content)]));

test("a live attempt's save is spared until it is committed", async () => {
  const [one, redis] = [unit(), gate()];
  const attempt = one.attempt({
    around: (ledger) => ({ commit: (ref) => redis.pass().then(() => ledger.commit(ref)) }),
  });
  const saving = attempt.checkpoint(files('a'));
  await redis.reached;
  expect(await one.sweep()).toMatchObject({ deleted: 0, marked: 0 });
  redis.open();
  await saving;
  expect(await text((await one.restore())[0].open())).toBe('a');
});

test('a succeeded unit keeps only its last checkpoint, with the files that it shares with older ones', async () => {
  const one = unit();
  await one.save(files('same', 1), files('same', 2), files('same', 3));
  await one.sweep({ succeeded: true, fence: null });
  expect(await one.names()).toEqual(['1-1.0.blob', '1-3.1.blob', '1-3.committed', '1-3.files', '1-3.state']);
});

test('nothing goes on a guess', async () => {
  const one = unit();
  await one.save(files(1), files(2));
  await one.store.put('jobs/ml/nightly@2027-01-02T02:00:00Z/1799/0000000007/notes.txt', Buffer.from('not ours'));
  await flipByte(one.store, one.ledger.kept[0].files.key);
  const newer = [{ ...one.ledger.kept[0], format: 2 }];
  expect((await one.sweep()).deleted).toBe(0);
  expect((await one.sweep({ kept: newer })).deleted).toBe(0);
  expect((await sweepAll(one.store, JOB, async () => new Map())).deleted).toBe(0);
});

test('a large job is swept, listed and deleted in bounded steps, and its namesakes are left alone', async () => {
  const store = new MemoryStore();
  const records = new Map();
  for (let index = 0; index < 220; index++) {
    const one = unit(store, { ...JOB, unit: index });
    await one.save(1, 2, 3);
    records.set(index, { ...one.ledger, fence: null, succeeded: true });
  }
  const first = await listJobCheckpoints(store, JOB);
  const second = await listJobCheckpoints(store, JOB, first.nextUnit);
  expect([first.checkpoints.length % 3, first.checkpoints.length + second.checkpoints.length, second.nextUnit]).toEqual(
    [0, 660, null],
  );

  const namesake = unit(store, { ...ADDRESS, incarnation: '17990' });
  await namesake.save(1);
  expect(await sweepAll(store, JOB, async () => records)).toMatchObject({ deleted: 880, steps: 2 });
  while (!(await deleteJob(store, JOB)).done);
  expect(await namesake.names()).toEqual(namesOf('1-1'));
});

test('however attempts, zombies and sweeps interleave, every kept checkpoint is whole and nothing else remains', async () => {
  const contents = fc.array(fc.array(fc.nat(3), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 5 });
  const run = async (scheduler, plans) => {
    const one = unit();
    const turn = () => scheduler.schedule(Promise.resolve());
    const store = intercept(one.store, { put: turn, copy: turn, get: turn, list: turn, delete: turn });
    const expected = new Map();
    let next = Promise.resolve();

    const attempts = plans.map(({ saves, skip, reapedAt }) => {
      const [before, reaped] = [next, gate()];
      next = reaped.reached;
      return before.then(async () => {
        one.ledger.failures = 2 * skip;
        let saving;
        const commit = (ledger) => async (kept) => {
          expected.set(kept[0].key, saving.map(String));
          await turn();
          const answer = await ledger.commit(kept);
          await turn();
          return answer;
        };
        const attempt = one.attempt({ store: () => store, around: (ledger) => ({ commit: commit(ledger) }) });
        await attempt.restore();
        try {
          for (const [index, save] of saves.entries()) {
            saving = save;
            await attempt.save(files(...save));
            if (index === reapedAt)
              turn()
                .then(turn)
                .then(() => reaped.pass());
            await attempt.settled();
          }
        } catch (error) {
          expect(error.fault).toBe('revoked');
        }
        reaped.pass();
        await attempt.close();
      });
    });
    let isRunning = true;
    const ended = Promise.all(attempts).finally(() => {
      isRunning = false;
    });
    const sweeping = async () => {
      const read = async () => {
        const record = { ...one.ledger };
        await turn();
        return new Map([[ADDRESS.unit, record]]);
      };
      while (isRunning) await sweepAll(store, JOB, read).then(() => new Promise(setImmediate));
    };
    await scheduler.waitFor(Promise.all([ended, sweeping()]));

    await one.sweep({ fence: null });
    const blobs = (await one.names()).filter((name) => name.endsWith('.blob')).length;
    expect((await one.names()).length - blobs).toBe(3 * one.ledger.kept.length);
    expect(blobs).toBeLessThanOrEqual(one.ledger.kept.flatMap(({ key }) => expected.get(key)).length);
    for (const ref of one.ledger.kept) {
      const { key } = ref;
      one.ledger.kept = [ref];
      expect(await Promise.all((await one.restore()).map((file) => text(file.open())))).toEqual(expected.get(key));
    }
    expect([
      ...one.eventsOf('damaged'),
      ...one.eventsOf('save_failed').filter(({ error }) => error.fault !== 'missing'),
    ]).toEqual([]);
  };
  const plans = fc.array(fc.record({ saves: contents, skip: fc.nat(1), reapedAt: fc.nat(4) }), {
    minLength: 2,
    maxLength: 4,
  });
  await fc.assert(fc.asyncProperty(fc.scheduler(), plans, run), { seed: 5, numRuns: 60, endOnFailure: true });
}, 180_000);
