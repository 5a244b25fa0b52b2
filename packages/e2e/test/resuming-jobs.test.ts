import { ask, until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { stepsOf, useSavingRig } from './saving/rig.ts';

const rig = useSavingRig();

test('resumeFrom keeps the old job past its retention, for as long as the new one can run or be retried', async () => {
  await rig.startWorker();
  const isGone = async ({ id }) => (await rig.keys(`*${id}}*`)).length === 0;
  const old = await rig.submit({ task: 'stepwise', retention: '1s' });
  await rig.countTo(old, 2);
  await rig.pause(old);
  const holder = await rig.client.submit({ task: 'unheard-of', exclusive: old.id, retention: '3s' });
  const spec = { task: 'stepwise', resumeFrom: old.id, exclusive: old.id, whenHeld: 'wait' };
  const resuming = await rig.submit(spec, { upTo: 3, finish: true });
  for (const { id } of [resuming, old, holder]) await rig.client.cancel(id);
  await until(() => isGone(holder));

  await rig.client.retry(resuming.id);
  await resuming.ends({ state: 'finished' });
  expect(stepsOf(resuming.starts)).toEqual([2]);
  await until(async () => (await isGone(old)) && (await rig.stored(old)).length === 0);
});

test('it also keeps the job that the old one resumed', async () => {
  await rig.startWorker();
  const first = await rig.submit({ task: 'stepwise', retention: '1s' });
  await rig.countTo(first, 2);
  await rig.pause(first);
  const holder = await rig.client.submit({ task: 'unheard-of', exclusive: first.id, retention: '3s' });
  const waiting = { task: 'stepwise', exclusive: first.id, whenHeld: 'wait' };
  const second = await rig.submit({ ...waiting, resumeFrom: first.id, retention: '1s' });
  const third = await rig.submit({ ...waiting, resumeFrom: second.id }, { upTo: 3, finish: true });
  for (const { id } of [third, second, first, holder]) await rig.client.cancel(id);
  await until(async () => (await rig.keys(`*${holder.id}}*`)).length === 0);

  await rig.client.retry(third.id);
  await third.ends({ state: 'finished' });
  expect(stepsOf(third.starts)).toEqual([2]);
  await until(async () => (await rig.stored(first)).length === 0);
});

test('resumeFrom is refused while the old job is being deleted', async () => {
  const old = await rig.client.submit({ task: 'unheard-of' });
  await rig.client.cancel(old.id);
  const masters = await rig.redis.masters();
  await Promise.any(masters.map((master) => ask(master, 'HSET', `sb:job:{default/${old.id}}`, 'purging', 1)));
  const refused = rig.client.submit({ task: 'stepwise', resumeFrom: old.id });
  await expect(refused).rejects.toMatchObject({ code: 'invalid_input', message: expect.stringContaining('deleted') });
});
