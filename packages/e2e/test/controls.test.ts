import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { indexesOf, peakOf, range } from './rig/job.ts';
import { withAndWithoutWorkerKill } from './rig/worker-kill.ts';

withAndWithoutWorkerKill(({ rig, dies, atThatMoment }) => {
  /** How attempts that were told to stop are counted. */
  const stopped = (count: number) => ({ failedAttempts: 0, losses: dies ? count : 0, interruptions: dies ? 0 : count });

  async function startJob(spec) {
    const job = await rig.submit(spec);
    await job.started(spec.width ?? 1);
    return job;
  }

  test('cancel stops the attempts, and starts no more', async () => {
    const job = await startJob({ completions: 9, width: 3 });
    expect(await atThatMoment(() => rig.client.cancel(job.id))).toMatchObject({ state: 'stopping' });
    await job.ends({ state: 'cancelled', reason: 'cancelled', succeeded: 0, ...stopped(3) });
    await rig.roundTrip();
    expect(job.starts).toHaveLength(3);
    expect(await rig.client.cancel(job.id)).toMatchObject({ state: 'cancelled' });
    await expect(rig.client.resume(job.id)).rejects.toMatchObject({ code: 'wrong_state' });
  });

  test('pause empties the job until it is resumed', async () => {
    const job = await startJob({ completions: 9, width: 3 });
    await atThatMoment(() => rig.client.pause(job.id));
    await job.reaches({ state: 'paused', running: 0, ...stopped(3) });
    await rig.roundTrip();
    expect(job.starts).toHaveLength(3);
    await rig.client.resume(job.id);
    await job.started(6);
    await job.finishes({ succeeded: 9 });
    expect(indexesOf(job.successes)).toEqual(range(9));
  });

  test('resume fills the width again', async () => {
    const job = await startJob({ completions: 6, width: 3 });
    await rig.client.pause(job.id);
    await job.reaches({ running: 0 });
    await atThatMoment(() => rig.client.resume(job.id));
    await job.started(6);
    await job.finishes({ succeeded: 6 });
  });

  test('a greater width is reached', async () => {
    const job = await startJob({ completions: 20, width: 2 });
    await atThatMoment(() => rig.client.setWidth(job.id, 6));
    await job.reaches({ width: 6, running: 6, losses: dies ? expect.toSatisfy((losses) => losses >= 2) : 0 });
    // An attempt counts as running from its claim, which can be a moment before its runner has started it.
    await until(() => job.starts.filter(({ pid }) => pid === job.starts.at(-1).pid).length === 6);
    await job.finishes({ succeeded: 20 });
    const replacement = job.successes[0].pid;
    expect(peakOf(job.records().filter(({ pid }) => pid === replacement))).toBe(6);
  });

  test('a smaller width stops just the excess, and holds from then on', async () => {
    const job = await startJob({ completions: 20, width: 6 });
    await atThatMoment(() => rig.client.setWidth(job.id, 2));
    await job.reaches({ width: 2, running: 2, ...stopped(dies ? 6 : 4) });
    await job.started(dies ? 8 : 6);
    await job.finishes({ succeeded: 20 });
    // What is left are the attempts that ran on or started under the new width.
    const kept = new Set(job.successes.map(({ fence }) => fence));
    expect(peakOf(job.records().filter(({ fence }) => kept.has(fence)))).toBe(2);
  });

  test('a job fails at its deadline', async () => {
    const job = await startJob({ completions: 4, width: 2, deadline: '2s' });
    const { deadlineAt } = await job.status();
    await atThatMoment(() => job.status());
    const { endedAt } = await job.ends({ state: 'failed', reason: 'deadline_passed', failedAttempts: 0 });
    expect(endedAt >= deadlineAt).toBe(true);
  });

  test('retry runs only what has not succeeded, with a fresh budget, as a new generation', async () => {
    const job = await rig.submit(
      { completions: 5, width: 1, retryBudget: 2 },
      { 0: 'succeed', 1: 'refuse', 2: 'fail' },
    );
    await job.ends({ state: 'failed', succeeded: 1, failedAttempts: 2 });
    job.order({ 0: undefined, 1: undefined, 2: undefined });
    expect(await atThatMoment(() => rig.client.retry(job.id))).toMatchObject({ generation: 2, failedAttempts: 0 });

    await rig.client.cancel(job.id, { generation: 1 }).catch(() => {});
    await job.finishes({ succeeded: 5, failedUnits: 0, generation: 2 });
    expect(indexesOf(job.successes)).toEqual(range(5));
    await expect(rig.client.retry(job.id)).rejects.toMatchObject({ code: 'wrong_state' });
  });

  test('the job with the higher priority gets a free worker first', async () => {
    const filler = await startJob({ completions: 10, width: 10, priority: 9 });
    const jobs = [];
    for (const priority of [-1, 0, 5]) jobs.unshift(await rig.submit({ completions: 10, width: 10, priority }));
    await atThatMoment(() => rig.client.cancel(filler.id));
    for (const [rank, job] of jobs.entries()) {
      await job.started(10);
      expect(jobs.slice(rank + 1).flatMap(({ starts }) => starts)).toEqual([]);
      await rig.client.cancel(job.id);
    }
  });
});
