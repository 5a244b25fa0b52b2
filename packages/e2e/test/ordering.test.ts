import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { ownRig } from './rig/rig.ts';
import { withAndWithoutWorkerKill } from './rig/worker-kill.ts';

const held = { code: 'exclusive_held' };

withAndWithoutWorkerKill(({ rig, atThatMoment }) => {
  test('a job starts after all that it names have finished', async () => {
    const [first, second] = [await rig.submit(), await rig.submit()];
    await Promise.all([first.started(1), second.started(1)]);
    const last = await atThatMoment(() => rig.submit({ after: [first.id, second.id] }, { '*': 'succeed' }));
    await first.finishes();
    await rig.roundTrip();
    expect(await last.status()).toMatchObject({ state: 'pending', waiting: { cause: 'after' } });
    const { endedAt } = await second.finishes();
    await last.finishes();
    expect(last.starts[0].at).toBeGreaterThanOrEqual(Date.parse(endedAt));
  });

  test('a job fails unrun, and so do those after it, when one that it names does not finish', async () => {
    const first = await rig.submit();
    const second = await rig.submit({ after: [first.id] });
    const third = await rig.submit({ after: [second.id] });
    await first.started(1);
    await atThatMoment(() => rig.client.cancel(first.id));
    await second.ends({ state: 'failed', reason: 'dependency_failed', message: expect.stringContaining(first.id) });
    await third.ends({ state: 'failed', reason: 'dependency_failed' });
    expect([...second.starts, ...third.starts]).toEqual([]);
  });

  test("an exclusive name is refused, to a retry too, until its holder's last attempt has gone", async () => {
    const spec = { exclusive: 'ledger' };
    const holder = await rig.submit(spec, { 0: 'ignoreSignal' });
    await holder.started(1);
    await expect(rig.submit(spec)).rejects.toMatchObject({ ...held, message: expect.stringContaining(holder.id) });
    await atThatMoment(async () => {
      await rig.client.cancel(holder.id);
      await expect(rig.submit(spec)).rejects.toMatchObject(held);
    });
    await holder.ends({ state: 'cancelled' });

    const next = await rig.submit(spec);
    await expect(rig.client.retry(holder.id)).rejects.toMatchObject(held);
    expect(await holder.status()).toMatchObject({ state: 'cancelled' });
    await next.finishes();
    holder.order({ 0: 'hold' });
    await rig.client.retry(holder.id);
    await expect(rig.submit(spec)).rejects.toMatchObject(held);
    holder.order({ 0: 'succeed' });
    await holder.finishes();
  });

  test('with whenHeld: wait, jobs take the name one at a time', async () => {
    const spec = { exclusive: 'queue', whenHeld: 'wait' };
    const holder = await rig.submit(spec);
    await holder.started(1);
    const waiters = await Promise.all(range(3).map(() => rig.submit({ ...spec, params: { workMs: 50 } })));
    for (const waiter of waiters) await waiter.reaches({ state: 'pending', waiting: { cause: 'exclusive' } });
    await atThatMoment(() => rig.client.cancel(holder.id));

    const ended = await Promise.all([holder.ends({ state: 'cancelled' }), ...waiters.map((job) => job.finishes())]);
    const spans = ended.map(({ startedAt, endedAt }) => [startedAt, endedAt]).sort();
    expect(spans.flat()).toEqual(spans.flat().sort());
  });

  test("of jobs that race for a task's own exclusive name, one gets it", async () => {
    const race = () => Promise.allSettled(range(5).map(() => rig.submit({ task: 'exclusive' })));
    const outcomes = await atThatMoment(race);
    const [winner, ...others] = outcomes.sort((a, b) => a.status.localeCompare(b.status));
    expect(others).toMatchObject(Array(4).fill({ reason: held }));
    await winner.value.finishes();
  });
});

test("a task's own exclusive name also binds jobs that were submitted before any worker declared it", async (context) => {
  const rig = await ownRig(context);
  const jobs = await Promise.all(range(3).map(() => rig.submit({ task: 'exclusive' })));
  await Promise.all([rig.worker(3), rig.worker(3)]);
  const winner = await until(() => jobs.find((job) => job.starts.length > 0));
  for (const job of jobs.filter((job) => job !== winner)) {
    await job.ends({ state: 'failed', reason: 'exclusive_held' });
    expect(job.starts).toEqual([]);
  }
  await winner.finishes();
});

test('several tries of one submission at once are all refused a name that is held', async (context) => {
  const rig = await ownRig(context);
  await rig.submit({ exclusive: 'the-books' });
  for (const round of range(5)) {
    const spec = { id: `refused-${round}`, task: 'plain', exclusive: 'the-books', items: ['a'] };
    const tries = await Promise.allSettled(range(4).map(() => rig.client.submit(spec)));
    expect(tries).toMatchObject(Array(4).fill({ reason: held }));
  }
  expect(await rig.keys('sb:job:*refused*')).toEqual([]);
});
