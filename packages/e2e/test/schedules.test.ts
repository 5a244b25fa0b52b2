import { until } from '@spotbatch/testbed';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ownRig, Rig } from './rig/rig.ts';
import { PERIOD_TASKS, TestSchedule } from './rig/schedule.ts';

const ELSEWHERE = { env: { TZ: 'Asia/Kathmandu' } };

describe.concurrent('runs that outlast their interval', () => {
  const rig = new Rig();
  let scheduler;
  beforeAll(async () => {
    await rig.start();
    [scheduler] = await Promise.all([
      rig.system.scheduler({ args: ['--port', '0'] }),
      rig.system.scheduler(ELSEWHERE),
      rig.system.worker(PERIOD_TASKS, 16, ELSEWHERE),
      rig.system.worker(PERIOD_TASKS, 16),
    ]);
  });
  afterAll(() => rig.stop());

  test.for(['skip', 'replace', 'queue'])('under %s never work at once, by hand or backfilled', async (overlap) => {
    const { schedules } = rig.client;
    const schedule = new TestSchedule(rig, overlap);
    const fields = { overlap, workMs: 1100, job: { completions: 2, width: 2 } };
    await schedule.apply({ ...fields, every: '1000d' });
    schedule.tell('hold');
    const byHand = await schedules.run(overlap);
    await until(() => schedule.records('start').length === 2);
    await schedule.apply({ ...fields, ...(overlap === 'queue' && { maxQueued: 1 }) });
    await schedule.reaches(({ triggers }) => triggers.skipped > 0);
    await expect(schedules.run(overlap)).rejects.toMatchObject({ code: 'exclusive_held' });
    schedule.tell('hold', false);

    // Someone goes on trying by hand while triggers come.
    await until(
      async () => {
        await schedules.run(overlap).catch((error) => expect(error.code).toBe('exclusive_held'));
        return (await schedule.status()).triggers.started >= 1 && new Set(schedule.records().map(idOf)).size >= 3;
      },
      { intervalMs: 300 },
    );

    await schedule.settle();
    schedule.tell('hold');
    await schedules.backfill(overlap, { from: '2026-01-01T00:00:00Z', to: '2026-01-01T00:00:01Z' });
    await until(() => schedule.records().some(({ jobId }) => jobId.includes('backfill')));
    await schedules.resume(overlap);
    const { triggers } = await schedule.reaches(({ queued }) => queued > 0);
    schedule.tell('hold', false);
    await schedule.reaches((status) => status.triggers.started > triggers.started);
    expect((await schedule.settle()).backfill).toMatchObject({ state: 'ended', finished: 1 });

    expect(schedule.peak()).toBe(1);
    expect((await rig.client.get(byHand.id)).state).toBe(overlap === 'replace' ? 'cancelled' : 'finished');
    const cause = { skip: 'overlap', replace: 'replaced', queue: 'queue_full' }[overlap];
    expect((await schedule.gaps()).map((gap) => gap.cause)).toContain(cause);
  });

  test('under allow work side by side, up to the cap, and show in the metrics', async () => {
    const schedule = new TestSchedule(rig, 'allow');
    schedule.tell('hold');
    await schedule.apply({ overlap: 'allow', maxLive: 3 });
    await schedule.reaches(({ triggers }) => triggers.skipped > 0);
    await until(() => schedule.peak() === 3);
    const metrics = await (await fetch(`http://127.0.0.1:${scheduler.port}/metrics`)).text();
    const labels = 'team="default",schedule="allow"';
    expect(metrics).toContain(`spotbatch_schedule_triggers_total{${labels},outcome="started"} 3\n`);
    expect(metrics).toContain(`spotbatch_schedule_open_gaps{${labels}} 1\n`);
    expect(metrics).toContain(`spotbatch_schedule_live_duration_seconds{${labels}} `);
    expect(schedule.records('start')).toHaveLength(3);
    schedule.tell('hold', false);
    await schedule.settle();
  });

  test("keep clear of a plain job of their task, through the task's own name", async () => {
    const schedule = new TestSchedule(rig, 'books');
    const plain = { task: 'books', params: { log: 'books' } };
    schedule.tell('hold');
    await rig.client.submit({ ...plain, id: 'by-hand' });
    await schedule.apply({ overlap: 'allow', job: { task: 'books' } });
    await schedule.reaches(({ triggers }) => triggers.skipped > 0);
    expect((await schedule.triggers())[0]).toMatchObject({
      cause: 'refused',
      message: expect.stringMatching(/by-hand/),
    });
    schedule.tell('hold', false);
    await rig.client.wait('by-hand');
    schedule.tell('hold');
    await until(() => schedule.records('start').length > schedule.records('end').length);
    await expect(rig.client.submit(plain)).rejects.toMatchObject({ code: 'exclusive_held' });
    schedule.tell('hold', false);
    await schedule.settle();
    expect(schedule.peak()).toBe(1);
  });

  test('a backfill repeats the period and the idempotency key of the run that failed', async () => {
    const schedule = new TestSchedule(rig, 'keys');
    schedule.tell('fail');
    await schedule.apply({ pauseAfterFailures: 1, job: { retryBudget: 1 } });
    await schedule.reaches(({ state }) => state === 'paused');
    schedule.tell('fail', false);
    const [{ start, end }] = await schedule.gaps();
    await rig.client.schedules.backfill('keys', { gaps: true, to: end });
    await schedule.reaches(({ backfill }) => backfill.state === 'ended');
    const [failed, repeated] = schedule.records('start');
    expect(failed.period).toEqual({ start, end });
    expect(repeated).toEqual({ ...failed, jobId: expect.stringContaining('backfill') });
  });
});

const idOf = ({ jobId }) => jobId;

test.concurrent('with three schedulers killed at random, each trigger has one record and at most one run', async (context) => {
  const rig = await ownRig(context);
  await rig.system.worker(PERIOD_TASKS, 16);
  const fleet = await Promise.all([0, 1, 2].map(() => rig.system.scheduler()));
  const rules = ['skip', 'allow', 'replace', 'queue'];
  const schedules = await Promise.all(
    rules.map((overlap) => new TestSchedule(rig, overlap).apply({ overlap, job: { retention: '1s' } })),
  );
  for (const [afterMs, spared] of fc.sample(fc.noBias(fc.tuple(fc.nat(25), fc.nat(3))), { seed: 7, numRuns: 6 })) {
    // Schedulers are at work only just after the full second, so that is when they die.
    await new Promise((resolve) => setTimeout(resolve, 1000 - (Date.now() % 1000) + afterMs));
    const restart = async (at: number) => {
      await fleet[at].kill();
      fleet[at] = await rig.system.scheduler();
    };
    await Promise.all([0, 1, 2].filter((at) => at !== spared).map(restart));
  }
  const end = Date.now();
  for (const schedule of schedules) await schedule.reaches(({ nextAt }) => Date.parse(nextAt) > end);
  await Promise.all(schedules.map((schedule) => schedule.settle()));

  for (const schedule of schedules) {
    const records = await schedule.triggers();
    const first = Math.floor(Date.parse((await schedule.status()).createdAt) / 1000) + 1;
    const seconds = records.flatMap(({ time, count }) =>
      Array.from({ length: count }, (_, at) => Date.parse(time) / 1000 + at),
    );
    expect(seconds).toEqual(seconds.map((_, at) => first + at));
    expect(seconds.at(-1)).toBeGreaterThanOrEqual(Math.floor(end / 1000));
    const ran = schedule.records('start').map(idOf);
    const started = records.filter(({ outcome }) => outcome === 'started');
    expect(new Set(ran).size).toBe(ran.length);
    expect(started.map(idOf)).toEqual(expect.arrayContaining(ran));
    expect(ran).toEqual(expect.arrayContaining(started.filter(({ run }) => run !== 'replaced').map(idOf)));
    expect(ran.length).toBeGreaterThan(0);
  }
}, 120_000);

test.concurrent('triggers outlive their alarms, and outcomes outlive their jobs with no scheduler up', async (context) => {
  const rig = await ownRig(context);
  const [scheduler] = await Promise.all([rig.system.scheduler(), rig.system.worker(PERIOD_TASKS, 4)]);
  const schedule = await new TestSchedule(rig, 'lonely').apply({ job: { retryBudget: 1, retention: '1s' } });
  await until(async () => {
    await rig.deleteKeys('sb:alarms:*');
    return (await schedule.status()).triggers.started >= 2;
  });
  schedule.tell('hold');
  const { live } = await schedule.reaches(({ live }) => Date.now() - Date.parse(live[0]?.createdAt) > 1500);
  const [{ jobId, period }] = live;
  expect(await scheduler.stop()).toMatchObject({ code: 0 });
  schedule.tell('fail');
  schedule.tell('hold', false);
  await until(async () => (await rig.keys(`sb:job:{default/${jobId}}*`)).length === 0);
  expect(await schedule.gaps()).toContainEqual({ ...period, cause: 'failed', jobId, periods: 1, coveredBy: null });
  expect(await schedule.triggers()).toContainEqual(expect.objectContaining({ jobId, run: 'failed' }));
  await rig.client.schedules.delete('lonely');
  expect(await rig.keysMentioning('lonely', 'sb:{schedules}*')).toEqual([]);
});
