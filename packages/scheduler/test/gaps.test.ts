import { describe, expect, test } from 'vitest';
import { at, iso, scheduleAt, useWorld, world } from './rig.ts';

useWorld();

/** Hourly, with 01:00 to 04:00 missed. It is 04:30. */
async function afterOutage(fields = {}) {
  const schedule = await scheduleAt('00:30', { catchUpWindow: '1m', ...fields });
  await schedule.tick('04:30');
  return schedule;
}

async function soon(schedule) {
  schedule.now += 5000;
  await schedule.tick();
}

describe('gaps', () => {
  test('outlive the trimming of history', async () => {
    const schedule = await scheduleAt('00:30', { keepHistory: 2 });
    for (const [hour, how] of ['fail', 'finish', 'finish', 'finish'].entries()) {
      await schedule.tick(`0${hour + 1}:00`);
      await schedule.end(how);
    }
    expect(await schedule.history()).toEqual(['03:00 started finished', '04:00 started finished']);
    expect(await schedule.gaps()).toEqual(['00:00-01:00 failed']);
  });

  test('a retry is a live run, and covers its gap by finishing', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'queue' });
    await schedule.tick('01:00');
    await schedule.control(await schedule.end('fail'), 'retry');
    await schedule.tick('02:00');
    expect(await schedule.history()).toEqual(['01:00 started live', '02:00 queued']);
    await schedule.end();
    expect(await schedule.history()).toEqual(['01:00 started finished', '02:00 queued']);
    expect(await schedule.gaps()).toEqual([]);
  });

  test('a retry beside a later run is refused, and its gap stays', async () => {
    const schedule = await scheduleAt('00:30');
    await schedule.tick('01:00');
    const id = await schedule.end('fail');
    await schedule.tick('02:00');
    await expect(schedule.control(id, 'retry')).rejects.toMatchObject({ code: 'exclusive_held' });
    expect(await schedule.history()).toEqual(['01:00 started failed', '02:00 started live']);
    expect(await schedule.gaps()).toEqual(['00:00-01:00 failed']);
  });

  test.each([{ overlap: 'skip' }, { overlap: 'allow', maxLive: 1 }])(
    'a retry of a run that began under allow obeys the present rule: %o',
    async (fields) => {
      const schedule = await scheduleAt('00:30', { overlap: 'allow' });
      await schedule.tick('01:00');
      const id = await schedule.end('fail');
      await schedule.apply({ cron: '0 * * * *', ...fields });
      await schedule.tick('02:00');
      await expect(schedule.control(id, 'retry')).rejects.toMatchObject({ code: 'exclusive_held' });
      expect(await schedule.live()).toEqual(['01:00-02:00']);
      await schedule.end();
      await schedule.control(id, 'retry');
      expect(await schedule.live()).toEqual(['00:00-01:00']);
    },
  );

  describe('under allow, a period with a live run gets no second one', () => {
    const samePeriod = { code: 'exclusive_held', message: expect.stringContaining('the same period') };

    test('by hand, until the other has ended, reported or not', async () => {
      const schedule = await scheduleAt('00:30', { overlap: 'allow' });
      await schedule.tick('01:00');
      await expect(schedule.api.run(schedule.ref)).rejects.toMatchObject(samePeriod);
      await schedule.end('fail', { unseen: true });
      await schedule.api.run(schedule.ref);
      expect(await schedule.live()).toEqual(['00:00-01:00']);
    });

    test.each(['allow', 'skip'])('by a retry of a run that began under %s', async (overlap) => {
      const schedule = await scheduleAt('00:30', { overlap });
      await schedule.tick('01:00');
      const id = await schedule.end('fail');
      await schedule.apply({ cron: '0 * * * *', overlap: 'allow' });
      await schedule.api.run(schedule.ref);
      await expect(schedule.control(id, 'retry')).rejects.toMatchObject(samePeriod);
      await schedule.end('fail');
      await schedule.tick('02:00');
      await schedule.control(id, 'retry');
      expect(await schedule.live()).toEqual(['01:00-02:00', '00:00-01:00']);
    });

    test('by cover', async () => {
      const schedule = await afterOutage({ overlap: 'allow', gaps: 'cover' });
      await schedule.tick('05:00');
      await schedule.tick('06:00');
      expect(await schedule.live()).toEqual(['00:00-05:00', '05:00-06:00']);
    });
  });

  test('under allow, a trigger starts beside a run by hand of its own period', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'allow' });
    await schedule.at('01:10').api.run(schedule.ref);
    await schedule.tick();
    expect(await schedule.history()).toEqual(['01:00 started live']);
    expect(await schedule.live()).toEqual(['00:00-01:00', '00:00-01:00']);
  });

  test('with cover, runs reach back until one finishes', async () => {
    const schedule = await afterOutage({ gaps: 'cover' });
    await schedule.tick('05:00');
    expect(await schedule.live()).toEqual(['00:00-05:00']);
    await schedule.end('fail');
    await schedule.tick('06:00');
    expect(await schedule.live()).toEqual(['00:00-06:00']);
    await schedule.end();
    await schedule.tick('07:00');
    expect([await schedule.gaps(), await schedule.live()]).toEqual([[], ['06:00-07:00']]);
  });

  test('with cover, the first run after an outage reaches over what it has just missed', async () => {
    const schedule = await scheduleAt('00:30', { gaps: 'cover' });
    await schedule.tick('04:30');
    expect(await schedule.live()).toEqual(['00:00-04:00']);
  });

  test('dismissing a range cuts a gap, and does not excuse a live run', async () => {
    const schedule = await afterOutage();
    await schedule.api.dismiss(schedule.ref, { from: iso('01:00'), to: iso('02:00') });
    expect(await schedule.gaps()).toEqual(['00:00-01:00 missed', '02:00-04:00 missed']);
    await schedule.tick('05:00');
    expect(await schedule.api.dismiss(schedule.ref, { all: true })).toMatchObject({ openGaps: 0 });
    await schedule.end('fail');
    expect(await schedule.gaps()).toEqual(['04:00-05:00 failed']);
  });

  test('more than one script may close are listed in pages, and closed', async () => {
    const schedule = await afterOutage();
    await schedule.api.dismiss(schedule.ref, { all: true });
    const gaps = Array.from({ length: 1200 }, (_, nth) => at('00:00') + 2000 * nth).flatMap((start) => [
      start + 1000,
      JSON.stringify({ start, end: start + 1000, cause: 'failed' }),
    ]);
    await world.onKey(`sb:schedule:{default/${schedule.ref.name}}:gaps`, 'ZADD', ...gaps);
    const { next } = await schedule.api.gaps(schedule.ref, 500);
    expect((await schedule.api.gaps(schedule.ref, 1, next)).items).toMatchObject([{ start: iso('00:16:40') }]);
    expect(await schedule.api.backfill(schedule.ref, { gaps: true, dryRun: true })).toMatchObject({ total: 1200 });
    expect(await schedule.api.dismiss(schedule.ref, { all: true })).toMatchObject({ openGaps: 0 });
  });
});

describe('a backfill', () => {
  test('plans the whole, complete periods that overlap its range, and a dry run starts none', async () => {
    const schedule = await afterOutage();
    expect(await schedule.plan({ from: iso('01:20'), to: iso('02:10') })).toEqual(['01:00-02:00', '02:00-03:00']);
    expect(await schedule.plan({ from: iso('01:00'), to: iso('02:00'), gaps: true })).toEqual(['01:00-02:00']);
    expect(await schedule.plan({ from: iso('03:00'), to: iso('09:00') })).toEqual(['03:00-04:00']);
    expect(await schedule.plan({ from: iso('04:10') })).toEqual([]);
    await expect(schedule.plan({ from: iso('03:00'), to: iso('02:00') })).rejects.toThrow(/must come before to/);
    await expect(schedule.plan({ from: '1999-01-01' })).rejects.toMatchObject({ code: 'too_large' });
    await soon(schedule);
    expect(await schedule.status()).toMatchObject({ backfill: null, live: [] });
  });

  test('leaves a gap where it fails before the first period, unless a run had finished there', async () => {
    const schedule = await scheduleAt('03:30');
    async function backfill(request, ...endings) {
      await schedule.api.backfill(schedule.ref, request);
      for (const how of endings) {
        await soon(schedule);
        await schedule.end(how);
      }
      await soon(schedule);
    }
    await backfill({ from: iso('00:00'), to: iso('03:00') }, 'fail', 'finish', 'fail');
    expect(await schedule.gaps()).toEqual(['00:00-01:00 failed', '02:00-03:00 failed']);
    await schedule.tick('04:00');
    await schedule.end();
    await backfill({ from: iso('00:00'), to: iso('04:00') }, 'fail', 'fail', 'fail', 'fail');
    expect(await schedule.gaps()).toEqual(['00:00-01:00 failed', '02:00-03:00 failed']);
    await backfill({ gaps: true }, 'finish', 'finish');
    expect(await schedule.gaps()).toEqual([]);
  });

  test('leaves no gap twice when an edit moves the first period back over one', async () => {
    const schedule = await scheduleAt('03:30');
    await schedule.api.backfill(schedule.ref, { from: iso('01:00'), to: iso('02:00') });
    await schedule.tick();
    await schedule.end('fail');
    await schedule.apply({ cron: '0 */6 * * *' });
    await schedule.tick('06:00');
    await schedule.end('fail');
    expect(await schedule.gaps()).toEqual(['00:00-01:00 failed', '01:00-02:00 failed', '02:00-06:00 failed']);
  });

  test("stops at the schedule's end", async () => {
    const schedule = await afterOutage({ endAt: iso('02:30') });
    expect(await schedule.plan({ from: iso('00:00') })).toEqual(['00:00-01:00', '01:00-02:00']);
    expect(await schedule.plan({ from: iso('02:00'), to: iso('04:00') })).toEqual([]);
  });

  test('of gaps keeps the periods that they had before an edit', async () => {
    const schedule = await scheduleAt('00:30', { catchUpWindow: '1m' });
    await schedule.at('02:40').apply({ cron: '*/30 * * * *', catchUpWindow: '1m' });
    await schedule.tick('03:40');
    expect(await schedule.plan({ gaps: true })).toEqual(['00:00-01:00', '01:00-02:00', '02:00-03:00', '03:00-03:30']);
  });

  test.each(['skip', 'replace', 'queue'])('runs one at a time, and costs no trigger under %s', async (overlap) => {
    const schedule = await afterOutage({ overlap });
    expect(await schedule.api.backfill(schedule.ref, { gaps: true })).toMatchObject({ total: 4, started: true });
    await expect(schedule.api.backfill(schedule.ref, { gaps: true })).rejects.toMatchObject({ code: 'wrong_state' });
    await schedule.tick();
    await schedule.tick('05:00');
    expect((await schedule.history()).at(-1)).toBe('05:00 queued');
    const order = [];
    for (const how of ['finish', 'finish', 'fail', 'finish', 'finish']) {
      order.push(...(await schedule.live()));
      await schedule.end(how);
      await soon(schedule);
    }
    expect(order).toEqual(['00:00-01:00', '04:00-05:00', '01:00-02:00', '02:00-03:00', '03:00-04:00']);
    expect((await schedule.status()).backfill).toMatchObject({ state: 'ended', started: 4, finished: 3, failed: 1 });
    expect(await schedule.gaps()).toEqual(['01:00-02:00 missed']);
  });

  /** A backfill's run has held the trigger of 05:00 back until 05:30, and the next has come. */
  async function heldBack(fields) {
    const schedule = await afterOutage(fields);
    await schedule.api.backfill(schedule.ref, { from: iso('00:00'), to: iso('01:00') });
    await schedule.tick();
    await schedule.tick('05:00');
    await schedule.end();
    await schedule.tick('05:30');
    await schedule.tick('06:00');
    return schedule;
  }
  const STRICT = [{ overlap: 'skip' }, { overlap: 'replace' }, { overlap: 'allow', maxLive: 1 }];

  test.each(STRICT)('costs no later trigger through the run that it held back: %o', async (fields) => {
    const schedule = await heldBack(fields);
    // Each takes 50 minutes, and so would have met no trigger if it had started on time.
    for (const time of ['06:20', '07:00', '07:10', '08:00']) {
      if (time !== '07:00') await schedule.end();
      await schedule.tick(time);
    }
    expect((await schedule.history()).slice(1)).toEqual([
      ...['05:00 started finished', '06:00 started finished', '07:00 started finished'],
      '08:00 started live',
    ]);
    expect(await schedule.gaps()).toEqual(['01:00-04:00 missed']);
  });

  test.each(STRICT)('does not excuse a run that outlasts the interval by itself: %o', async (fields) => {
    const schedule = await heldBack(fields);
    await schedule.tick('06:29');
    expect((await schedule.history()).slice(1)).toEqual(['05:00 started live', '06:00 queued']);
    await schedule.tick('06:30');
    await soon(schedule);
    const isReplacing = fields.overlap === 'replace';
    expect((await schedule.history()).slice(1)).toEqual(
      isReplacing ? ['05:00 started replaced', '06:00 started live'] : ['05:00 started live', '06:00 skipped overlap'],
    );
    if (!isReplacing) return;
    // The delay is not handed down for ever.
    await schedule.tick('07:00');
    expect((await schedule.history()).at(-2)).toBe('06:00 started replaced');
  });

  test('the triggers that it held back take no room in a bounded queue', async () => {
    const schedule = await afterOutage({ overlap: 'queue', maxQueued: 1 });
    await schedule.api.backfill(schedule.ref, { from: iso('00:00'), to: iso('01:00') });
    await schedule.tick();
    for (const time of ['05:00', '06:00']) await schedule.tick(time);
    await schedule.end();
    for (const time of ['06:30', '07:00', '08:00']) await schedule.tick(time);
    expect((await schedule.history()).slice(2)).toEqual(['06:00 queued', '07:00 queued', '08:00 skipped queue_full']);
  });

  test('runs side by side under allow, and a trigger at the cap waits', async () => {
    const schedule = await afterOutage({ overlap: 'allow', maxLive: 3 });
    await schedule.api.backfill(schedule.ref, { from: iso('00:00') });
    await schedule.tick();
    await schedule.tick('05:00');
    expect(await schedule.live()).toEqual(['00:00-01:00', '01:00-02:00', '02:00-03:00']);
    await schedule.end();
    await soon(schedule);
    expect((await schedule.live()).at(-1)).toBe('04:00-05:00');
  });

  test.each([
    ['finish', []],
    ['fail', ['00:00-01:00']],
  ])('under allow waits for a run that has the same period, and sees it %s', async (how, next) => {
    const schedule = await scheduleAt('00:30', { overlap: 'allow' });
    await schedule.tick('01:00');
    const id = await schedule.end('fail');
    await schedule.control(id, 'retry');
    await schedule.at('01:10').api.backfill(schedule.ref, { gaps: true });
    await schedule.tick();
    expect(await schedule.live()).toEqual(['00:00-01:00']);
    expect((await schedule.status()).backfill.waiting).toContain(id);
    await schedule.end(how);
    await soon(schedule);
    expect(await schedule.live()).toEqual(next);
  });

  test('under allow has a trigger wait for its run of the same period, and holds up no other', async () => {
    const schedule = await scheduleAt('00:30', { overlap: 'allow', jitter: '50m' });
    await schedule.at('01:00').api.backfill(schedule.ref, { from: iso('00:00') });
    await schedule.tick();
    expect([await schedule.history(), await schedule.live()]).toEqual([[], ['00:00-01:00']]);
    await schedule.tick('01:55');
    await schedule.tick('02:55');
    expect(await schedule.history()).toEqual(['01:00 queued', '02:00 started live']);
    await schedule.end('fail', { unseen: true });
    await soon(schedule);
    expect(await schedule.history()).toEqual(['01:00 started live', '02:00 started live']);
  });

  test('waits while its run is refused, goes on while paused, and can be cancelled', async () => {
    const schedule = await afterOutage({ job: { exclusive: 'ledger' } });
    await schedule.submit({ id: 'in-the-way', exclusive: 'ledger' });
    await schedule.api.setPaused(schedule.ref, true);
    await schedule.api.backfill(schedule.ref, { gaps: true });
    await schedule.tick();
    expect((await schedule.status()).backfill).toMatchObject({
      started: 0,
      waiting: expect.stringMatching(/in-the-way/),
    });
    await schedule.end('finish', { id: 'in-the-way' });
    await soon(schedule);
    await schedule.api.cancelBackfill(schedule.ref);
    await schedule.end();
    await soon(schedule);
    expect(await schedule.status()).toMatchObject({ live: [], backfill: { state: 'cancelled', finished: 1 } });
    expect(await schedule.gaps()).toEqual(['01:00-04:00 missed']);
  });
});
