import { deleteJob, MemoryStore } from '@spotbatch/checkpoint';
import { expect, test } from 'vitest';
import { ADDRESS, flipByte, intercept, JOB, unit } from './rig.ts';

const identity = { task: 'train', item: 'abc-0' };
const NEW = { ...ADDRESS, incarnation: '2000', unit: 0 };
const resume = (store) =>
  unit(store, NEW)
    .attempt({ identity, sources: [{ job: JOB.job, by: 'item' }] })
    .restore();

async function saved(store = new MemoryStore()) {
  const one = unit(store);
  const attempt = one.attempt({ identity });
  for (const state of ['first', 'second']) await attempt.checkpoint(state);
  await attempt.close();
  return one;
}

const pointerOf = async (store) => (await store.list('jobs/')).find(({ key }) => key.endsWith('/items/abc-0')).key;

test.for([{ task: 'other' }, { item: 'abc-1' }, { item: null }])(
  'a unit with %o does not restore it',
  async (change) => {
    const one = await saved();
    const restoring = one.attempt({ identity: { ...identity, ...change } }).restore();
    await expect(restoring).rejects.toMatchObject({ fault: 'other_unit', consequence: 'fail_unit' });
    expect(await one.attempt({ identity }).restore()).toBe('second');
  },
);

test('a pointer is written once and outlasts a sweep, and goes with its job', async () => {
  const written = [];
  const one = await saved(intercept(new MemoryStore(), { put: (key) => written.push(key) }));
  expect(written.filter((key) => key.includes('/items/'))).toEqual([written[0]]);
  await one.sweep({ fence: null, succeeded: true });
  expect(await resume(one.store)).toBe('second');
  while (!(await deleteJob(one.store, JOB)).done);
  expect(await one.names()).toEqual([]);
});

test('a damaged pointer is not "no checkpoint"', async () => {
  const { store } = await saved();
  await flipByte(store, await pointerOf(store), 0);
  await expect(resume(store)).rejects.toMatchObject({ fault: 'damaged' });
});

test('a pointer that leads to another item is not followed', async () => {
  const { store } = await saved();
  const neighbour = unit(store, { ...ADDRESS, unit: 8 }).attempt({ identity: { ...identity, item: 'def-0' } });
  await neighbour.checkpoint('theirs');
  await neighbour.close();
  await store.put(await pointerOf(store), Buffer.from('{"item":"abc-0","unit":8}\n'));
  await expect(resume(store)).rejects.toMatchObject({ fault: 'other_unit' });
});
