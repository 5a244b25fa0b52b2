import { expect, test } from 'vitest';
import { jobKey } from '../../ledger/src/keys.ts';
import { fail, succeed, useLedger } from '../../ledger/test/rig.ts';
import { purgeJob } from '../src/index.ts';

const rig = useLedger();

/** Ends a job's retention, and lets the sweep delete it. */
async function expire(job): Promise<void> {
  await rig.redis.hincrby(jobKey(job), 'endedAt', -30 * 86_400_000);
  const { expired } = await rig.visit(job);
  expect(await purgeJob(rig.ledger, expired, async () => true)).toBe(true);
  expect(await rig.redis.keys(`${jobKey(job)}*`)).toEqual([]);
}

async function pair() {
  const first = await rig.submit();
  return [first, await rig.submit({ after: [first.id] })];
}

const forgetRecords = (first, second) =>
  rig.redis
    .multi()
    .hdel(jobKey(second), 'afterIncarnations')
    .del(`${jobKey(first)}:dependents`)
    .exec();

test.for([
  ['pause', 'resume'],
  ['cancel', 'retry'],
])('a job remembers a success that came and was deleted between its %s and its %s', async ([stop, goOn]) => {
  const [first, second] = await pair();
  await rig.control(second, stop);
  await rig.work(first);
  await expire(first);
  expect(await rig.control(second, goOn)).toMatchObject({ state: 'running' });
});

test('so does a paused job that version 0.1.0 stored', async () => {
  const [first, second] = await pair();
  await rig.control(second, 'pause');
  await forgetRecords(first, second);
  await rig.work(first);
  await rig.visit(second);
  await expire(first);
  expect(await rig.control(second, 'resume')).toMatchObject({ state: 'running' });
});

test('a job that failed with its dependency can be retried after that one was retried, finished and deleted', async () => {
  const [first, second] = await pair();
  await rig.work(first, () => fail('fail-job'));
  await rig.visit(first);
  expect(await rig.status(second)).toMatchObject({ reason: 'dependency_failed' });
  await rig.control(first, 'retry');
  await rig.work(first);
  await expire(first);
  expect(await rig.control(second, 'retry')).toMatchObject({ state: 'running' });
});

test('more dependents than fit a page all remember it, and still wait for their other dependencies', async () => {
  const [first, other] = [await rig.submit(), await rig.submit()];
  const many = await Promise.all(Array.from({ length: 210 }, () => rig.submit({ after: [first.id, other.id] })));
  await Promise.all(many.map((job) => rig.control(job, 'pause')));
  await rig.work(first);
  await expire(first);
  const resumed = await Promise.all(many.map((job) => rig.control(job, 'resume')));
  expect(new Set(resumed.map(({ waiting }) => waiting?.message))).toEqual(
    new Set([`Waiting for ${other.id} to finish.`]),
  );
});

test.for([
  ['finished', succeed(), { state: 'running' }],
  ['failed', fail('fail-job'), { reason: 'dependency_failed', message: expect.stringContaining('no longer exists') }],
])('the id of a %s dependency can be used again, and makes no cycle', async ([, ending, expected]) => {
  const [first, second] = await pair();
  await rig.control(second, 'pause');
  await rig.work(first, () => ending);
  await expire(first);
  await rig.submit({ id: first.id, after: [second.id] });
  expect(await rig.control(second, 'resume')).toMatchObject(expected);
});

test.for([true, false])('a later job of the same id is no success of a dependency (on record: %s)', async (isKnown) => {
  const [first, second] = await pair();
  await rig.control(second, 'pause');
  if (!isKnown) {
    await forgetRecords(first, second);
    await rig.redis.hincrby(jobKey(second), 'incarnation', -8_000_000);
  }
  await rig.control(first, 'cancel');
  await expire(first);
  await rig.work(await rig.submit({ id: first.id }));
  await rig.visit(second);
  await expire(first);
  expect(await rig.control(second, 'resume')).toMatchObject({ reason: 'dependency_failed' });
});
