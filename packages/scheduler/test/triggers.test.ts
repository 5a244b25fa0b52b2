import { describe, expect, test } from 'vitest';
import { visit } from '../src/visit.ts';
import { at, iso, scheduleAt, useWorld } from './rig.ts';

useWorld();

async function ticks(schedule, ...times: string[]) {
  for (const time of times) await schedule.tick(time);
}

describe('timing', () => {
  test('the first run has a whole period, and triggers keep within start and end', async () => {
    const schedule = await scheduleAt('00:10', { startAt: iso('02:00'), endAt: iso('03:00'), overlap: 'allow' });
    await ticks(schedule, '01:00', '02:00', '03:00', '04:00');
    expect(await schedule.live()).toEqual(['01:00-02:00', '02:00-03:00']);
    expect(await schedule.status()).toMatchObject({ state: 'ended', nextAt: null, overdueMs: 0 });
  });

  test('a start in the past fires no past time', async () => {
    const schedule = await scheduleAt('05:10', { every: '2h', startAt: iso('01:00') });
    await ticks(schedule, '05:10', '07:00');
    expect(await schedule.history()).toEqual(['07:00 started live']);
  });

  test('jitter delays every run alike, and leaves its period alone', async () => {
    const schedule = await scheduleAt('00:59:59', { jitter: '50m', overlap: 'allow', catchUpWindow: '1s' });
    const delay = (await visit(schedule.ledger, schedule.ref)).draft.state.wakeAt - at('01:00');
    expect(delay).toBeLessThan(50 * 60_000);
    for (const [started, time] of ['01:00', '02:00'].entries()) {
      for (const early of [1, 0]) {
        schedule.now = at(time) + delay - early;
        await schedule.tick();
        expect(await schedule.live()).toHaveLength(started + 1 - early);
      }
    }
    expect(await schedule.live()).toEqual(['00:00-01:00', '01:00-02:00']);
  });

  test('a trigger that is overdue at an edit still fires, and no period runs twice', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'allow' });
    await schedule.at('01:20').apply({ cron: '*/15 * * * *', overlap: 'allow' });
    await ticks(schedule, '01:21', '01:22', '01:30');
    expect(await schedule.live()).toEqual(['00:00-01:00', '01:00-01:30']);
  });

  test('an edit before the first trigger keeps the time since the schedule began', async () => {
    const schedule = await scheduleAt('00:10');
    await schedule.at('00:40').apply({ every: '15m' });
    await schedule.tick('00:45');
    expect(await schedule.live()).toEqual(['00:10-00:45']);
  });

  test("an edit of the job reaches the next run, and leaves the live one's alone", async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'allow' });
    await schedule.tick('01:00');
    await schedule.apply({ cron: '0 * * * *', overlap: 'allow', job: { items: [1, 2, 3], width: 2 } });
    await schedule.tick('02:00');
    const jobs = await Promise.all((await schedule.status()).live.map(({ jobId }) => schedule.job(jobId)));
    expect(jobs.map(({ completions }) => completions)).toEqual([1, 3]);
  });
});

describe('catching up', () => {
  test('late runs start oldest first, one at a time', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'allow', catchUpWindow: '1d' });
    await schedule.tick('03:30');
    expect(await schedule.live()).toEqual(['00:00-01:00']);
    expect(await schedule.status()).toMatchObject({
      overdueMs: 90 * 60_000,
      warnings: [expect.stringMatching(/overdue/)],
    });
    await schedule.tick('03:30:01');
    expect(await schedule.live()).toEqual(['00:00-01:00', '01:00-02:00']);
  });

  test('a year of missed minutes is one record, one gap and one visit', async () => {
    const fields = { cron: '* * * * *', timezone: 'America/New_York', catchUpWindow: '1s' };
    const schedule = await scheduleAt('00:00:30', fields);
    await visit(schedule.at('2028-01-04T00:00:30Z').ledger, schedule.ref);
    expect(await schedule.history()).toEqual(['00:01 missed x525600']);
    expect((await schedule.api.gaps(schedule.ref, 10)).items).toMatchObject([{ periods: 525_600 }]);
    expect(await schedule.api.backfill(schedule.ref, { gaps: true, dryRun: true })).toMatchObject({ total: 525_600 });
  });

  test('under replace only the newest of very many late triggers starts', async () => {
    const schedule = await scheduleAt('00:00', { every: '1s', overlap: 'replace' });
    await schedule.tick('00:10');
    expect(await schedule.live()).toEqual(['00:09:59-00:10']);
    expect((await schedule.status()).triggers).toEqual({ started: 1, skipped: 599, missed: 0 });
  });
});

describe('overlap', () => {
  test('queue runs in order, and records what overflows', async () => {
    const reason = 'each night builds on the one before';
    const schedule = await scheduleAt('00:30', { overlap: 'queue', maxQueued: 2, reason });
    await ticks(schedule, '01:00', '02:00', '03:00', '04:00');
    expect(await schedule.status()).toMatchObject({ queued: 2, reason });
    await schedule.end();
    await schedule.tick('04:10');
    expect(await schedule.history()).toEqual([
      '01:00 started finished',
      '02:00 started live',
      '03:00 queued',
      '04:00 skipped queue_full',
    ]);
    expect(await schedule.gaps()).toEqual(['03:00-04:00 queue_full']);
  });

  test('a queue moves on with no coordinator to report the end of a run', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'queue' });
    await ticks(schedule, '01:00', '02:00');
    await schedule.end('finish', { unseen: true });
    await schedule.tick('02:10');
    expect(await schedule.live()).toEqual(['01:00-02:00']);
  });

  test("replace starts only once the old run's attempt has gone", async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'replace' });
    await schedule.tick('01:00');
    const [{ jobId }] = (await schedule.status()).live;
    await schedule.work(jobId);
    await ticks(schedule, '02:00', '02:01');
    expect(await schedule.job(jobId)).toMatchObject({ state: 'stopping', message: expect.stringMatching(/replaced/) });
    expect(await schedule.history()).toEqual(['01:00 started live', '02:00 queued']);
    await schedule.end('leave');
    await schedule.tick('02:02');
    expect(await schedule.history()).toEqual(['01:00 started replaced', '02:00 started live']);
    expect(await schedule.gaps()).toEqual(['00:00-01:00 replaced']);
  });

  test('allow keeps to its cap, for runs by hand too', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'allow', maxLive: 2 });
    await ticks(schedule, '01:00', '02:00', '03:00');
    expect(await schedule.history()).toEqual(['01:00 started live', '02:00 started live', '03:00 skipped overlap']);
    await expect(schedule.api.run(schedule.ref)).rejects.toMatchObject({ code: 'exclusive_held' });
  });

  test('a pause turns the queue into gaps', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'queue' });
    await ticks(schedule, '01:00', '02:00');
    await schedule.api.setPaused(schedule.ref, true);
    await schedule.end();
    await schedule.tick('02:10');
    expect(await schedule.history()).toEqual(['01:00 started finished', '02:00 skipped paused']);
  });

  test.each([
    ['refuse', '01:00 skipped refused'],
    ['wait', '01:00 started live'],
  ])('a run whose exclusive name is held is recorded (whenHeld: %s)', async (whenHeld, record) => {
    const exclusive = `books-${whenHeld}`;
    const schedule = await scheduleAt('00:30', { job: { exclusive, whenHeld } });
    await schedule.submit({ id: `holder-${whenHeld}`, exclusive });
    await schedule.tick('01:00');
    expect(await schedule.history()).toEqual([record]);
    if (whenHeld === 'refuse') expect((await schedule.records())[0].message).toContain('"holder-refuse"');
  });
});

describe('a run by hand', () => {
  test('takes the latest complete period, covers its gap, and counts as a live run', async () => {
    const schedule = await scheduleAt('00:30');
    await schedule.tick('01:00');
    await schedule.end('fail');
    const { id } = await schedule.at('01:40').api.run(schedule.ref);
    await expect(schedule.api.run(schedule.ref)).rejects.toThrow(id);
    expect((await schedule.api.gaps(schedule.ref, 1)).items).toMatchObject([{ cause: 'failed', coveredBy: id }]);
    await schedule.tick('02:00');
    await schedule.end();
    expect(await schedule.gaps()).toEqual(['01:00-02:00 overlap']);
  });

  test('opens no gap by failing where a run had finished', async () => {
    const schedule = await scheduleAt('00:30');
    await schedule.tick('01:00');
    await schedule.end();
    await schedule.api.run(schedule.ref);
    await schedule.end('fail');
    expect(await schedule.gaps()).toEqual([]);
  });

  test('covers a period whose trigger no scheduler has seen yet', async () => {
    const schedule = await scheduleAt('00:30', { catchUpWindow: '1m' });
    await schedule.at('02:30').api.run(schedule.ref);
    await schedule.end();
    await schedule.tick();
    expect(await schedule.gaps()).toEqual(['00:00-01:00 missed']);
  });

  test('is one run however often its request is sent', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'allow' });
    const run = () => schedule.api.run({ ...schedule.ref, request: 'once' });
    expect((await run()).id).toBe((await run()).id);
    expect(await schedule.live()).toEqual(['2027-01-03T23:00-00:00']);
  });
});

test('a replayed pause or deletion does not undo what came after it', async () => {
  const schedule = await scheduleAt('00:30');
  const call = { ...schedule.ref, request: 'once' };
  await schedule.api.setPaused(call, true);
  await schedule.api.setPaused(schedule.ref, false);
  expect(await schedule.api.setPaused(call, true)).toMatchObject({ state: 'active' });
  await schedule.api.delete(call);
  await schedule.apply({ every: '1h' });
  await schedule.api.delete(call);
  expect(await schedule.status()).toMatchObject({ everyMs: 3_600_000 });
});

test('it pauses itself after failed runs in a row, and an apply leaves it paused', async () => {
  const schedule = await scheduleAt('00:30', { pauseAfterFailures: 2 });
  for (const [hour, how] of ['fail', 'finish', 'fail', 'fail'].entries()) {
    expect(await schedule.status()).toMatchObject({ state: 'active' });
    await schedule.tick(`0${hour + 1}:00`);
    await schedule.end(how);
  }
  const { status } = await schedule.apply({ cron: '0 * * * *', pauseAfterFailures: 3 });
  expect(status).toMatchObject({ state: 'paused', message: expect.stringContaining('2 failed runs in a row') });
  await schedule.tick('05:00');
  expect((await schedule.history()).at(-1)).toBe('05:00 skipped paused');
  expect(await schedule.api.setPaused(schedule.ref, false)).toMatchObject({ failuresInARow: 0, message: null });
});

test('a live run that nears the interval is reported', async () => {
  const schedule = await scheduleAt('00:30');
  await schedule.tick('01:00');
  expect(await schedule.at('01:30').status()).toMatchObject({ duration: { ratio: 0.5 }, warnings: [] });
  expect((await schedule.at('01:54').status()).warnings).toEqual([
    'The live run has taken 54m, 90% of the interval of 1h.',
  ]);
});
