import { expect, test } from 'vitest';
import { jobKey } from '../src/keys.ts';
import { fail, useLedger } from './rig.ts';

const rig = useLedger();

test('the list of live jobs, the status and a claim agree on which units in backoff are ready', async () => {
  const job = await rig.submit({ completions: 50, width: 50, retryBudget: 1000, backoff: '1h' });
  const wanted = async () => (await rig.ledger.queries.liveJobs()).find(({ id }) => id === job.id).wanted;
  expect(await wanted()).toBe(50);
  await rig.work(job, () => fail(), 50);
  expect(await wanted()).toBe(0);
  expect((await rig.status(job)).waiting.message).toMatch(/^50 units in backoff; the next runs again in \d+/);

  await rig.redis.zadd(`${jobKey(job)}:waiting`, 0, 7, 0, 9);
  expect(await wanted()).toBe(2);
  expect((await rig.status(job)).waiting.cause).toBe('no_worker');
  expect((await rig.claim(job, 50)).claimed.map(({ index }) => index)).toEqual([7, 9]);
  expect(await wanted()).toBe(2);
  expect((await rig.status(job)).waiting.message).toMatch(/^48 units in backoff/);
});
