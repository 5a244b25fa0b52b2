import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { withAndWithoutWorkerKill } from './rig/worker-kill.ts';

withAndWithoutWorkerKill(({ rig, dies, atThatMoment }) => {
  async function pagesOf(filter) {
    const pages = [];
    let cursor: string | null = null;
    do {
      const page = await rig.client.list({ ...filter, cursor });
      pages.push(page.items.map(({ id }) => id));
      cursor = page.next;
    } while (cursor);
    return pages;
  }

  test('lists filter by state, task and labels, newest first, in pages', async () => {
    const batch = dies ? 'b = "2" *' : 'b = "1" *';
    const jobs = [];
    for (const n of range(7)) {
      const labels = { batch, parity: n % 2 ? 'odd' : 'even' };
      jobs.push(await rig.submit({ task: n === 6 ? 'nobody-has-this' : 'shortLease', labels }));
    }
    await jobs[1].finishes({ labels: { batch, parity: 'odd' } });
    await jobs[2].started(1);
    await atThatMoment(() => rig.client.cancel(jobs[2].id));
    await jobs[2].ends({ state: 'cancelled' });
    await rig.client.pause(jobs[3].id);

    const ids = (...numbers) => numbers.map((n) => jobs[n].id);
    const find = async (filter) => (await pagesOf({ labels: { batch }, limit: 2, ...filter })).flat();
    expect(await pagesOf({ labels: { batch }, limit: 3 })).toEqual([ids(6, 5, 4), ids(3, 2, 1), ids(0)]);
    expect(await find({ labels: { batch, parity: 'odd' } })).toEqual(ids(5, 3, 1));
    expect(await find({ task: 'nobody-has-this' })).toEqual(ids(6));
    expect(await find({ state: ['finished', 'cancelled'] })).toEqual(ids(2, 1));
    expect(await find({ state: 'paused' })).toEqual(ids(3));
    expect(await find({ state: 'running', task: 'shortLease' })).toEqual(ids(5, 4, 0));
    expect(await find({ schedule: 'nightly' })).toEqual([]);
    for (const n of [0, 4, 5]) await jobs[n].finishes();
  });

  test('a unit shows its state and its attempts, and failures are grouped by cause', async () => {
    const orders = { '0.1': 'fail', '1.1': 'fail', '2.1': 'fail', '2.2': 'failOtherwise' };
    const job = await rig.submit({ items: ['a', 'b', 'c', 'd'], width: 3 }, orders);
    await job.started(7);
    expect(await rig.client.unit(job.id, 3)).toMatchObject({ item: 'd', state: 'pending', attempts: [] });
    expect(await atThatMoment(() => rig.client.unit(job.id, 2))).toMatchObject({
      item: 'c',
      state: 'running',
      attempts: [
        { attempt: 1, outcome: 'failed', error: { name: 'Error', message: 'Unit 2 was told to fail' } },
        { attempt: 2, outcome: 'failed', error: { name: 'RangeError' } },
        { attempt: 3, outcome: null, endedAt: null },
      ],
    });
    await job.finishes({ failedAttempts: 4 });
    expect(await job.outcomes(2)).toEqual(['failed', 'failed', ...(dies ? ['lost'] : []), 'succeeded']);
    expect(await rig.client.failures(job.id)).toMatchObject([
      { count: 3, cause: expect.stringContaining('was told to fail') },
      { count: 1, example: { index: 2, error: { stack: expect.stringContaining('tasks.ts') } } },
    ]);
    await expect(rig.client.unit(job.id, 4)).rejects.toMatchObject({ code: 'not_found' });
  });

  test("a unit's history is bounded, and keeps the latest attempts", async () => {
    const job = await rig.submit({ retryBudget: 100 }, { 0: 'fail', '0.41': 'hold' });
    await job.started(41);
    await atThatMoment(() => rig.client.cancel(job.id));
    await job.ends({ state: 'cancelled', failedAttempts: 40 });
    const { attempts } = await rig.client.unit(job.id, 0);
    expect(attempts.length).toBeLessThan(20);
    expect(attempts.at(-1)).toMatchObject({ attempt: 41, outcome: dies ? 'lost' : 'interrupted' });
  });

  test('after its retention nothing of a job is left in Redis but the audit log', async () => {
    const spec = { items: range(2000), width: 3, retention: '1s', labels: { kept: 'briefly' }, exclusive: 'brief' };
    const job = await rig.submit(spec, { 0: 'succeed', 1: 'refuse', '2.1': 'fail' });
    await job.started(6);
    await atThatMoment(() => rig.client.cancel(job.id));
    await until(async () => (await job.status().catch((error) => error)).code === 'not_found');
    await expect.poll(() => rig.keysMentioning(job.id), { timeout: 30_000 }).toEqual(['sb:{audit}']);
    expect(await rig.keysMentioning('briefly')).toEqual([]);
  });
});
