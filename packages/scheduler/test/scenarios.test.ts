// What has gone wrong in other schedulers.
import { listJobStatuses } from '@spotbatch/workflows';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { iso, scheduleAt, useWorld, world } from './rig.ts';

useWorld();

describe.each(['UTC', 'Pacific/Chatham'])('with the host in %s', (zone) => {
  beforeEach(() => void vi.stubEnv('TZ', zone));
  afterEach(() => vi.unstubAllEnvs());

  test.each([
    ['skip', ['01:58 started live', '01:59 skipped overlap', '02:00 skipped overlap']],
    ['allow', ['01:58 started live', '01:59 started live', '02:00 started live']],
    ['queue', ['01:58 started live', '01:59 queued', '02:00 queued']],
    ['replace', ['01:58 skipped replaced', '01:59 skipped replaced', '02:00 started live']],
  ])('after two hours away, 117 triggers are missed and three go to the rule %s', async (overlap, late) => {
    const schedule = await scheduleAt('2027-01-03T23:59:30Z', { cron: '* * * * *', catchUpWindow: '150s', overlap });
    await schedule.tick('00:00');
    await schedule.end();
    for (const time of ['02:00:30', '02:00:31', '02:00:32']) await schedule.tick(time);
    expect(await schedule.history()).toEqual(['00:00 started finished', '00:01 missed x117', ...late]);
    expect((await schedule.api.gaps(schedule.ref, 1)).items).toMatchObject([
      { start: iso('00:00'), end: iso('01:57'), cause: 'missed', periods: 117 },
    ]);
  });

  test('an edit at noon from 09:00 to 10:00 fires no past time, and leaves no hole', async () => {
    const schedule = await scheduleAt('08:00', { cron: '0 9 * * *', catchUpWindow: '1d' });
    await schedule.tick('09:00');
    await schedule.end();
    await schedule.at('12:00').apply({ cron: '0 10 * * *', catchUpWindow: '1d' });
    for (const time of ['12:00', '2027-01-05T09:30Z']) await schedule.tick(time);
    expect(await schedule.history()).toEqual(['09:00 started finished']);
    await schedule.tick('2027-01-05T10:00Z');
    expect(await schedule.live()).toEqual(['09:00-2027-01-05T10:00']);
  });

  test.each([true, false])('a resumed schedule fires no past time (a scheduler was up: %s)', async (wasUp) => {
    const schedule = await scheduleAt('00:30', { catchUpWindow: '1d' });
    await schedule.api.setPaused(schedule.ref, true);
    if (wasUp) for (const time of ['01:00', '02:00', '03:00']) await schedule.tick(time);
    await schedule.at('03:10').api.setPaused(schedule.ref, false);
    for (const time of ['03:10', '04:00']) await schedule.tick(time);
    expect(await schedule.history()).toEqual(['01:00 skipped x3 paused', '04:00 started live']);
    expect(await schedule.gaps()).toEqual(['00:00-03:00 paused']);
  });

  test('four processes apply and visit the same schedule while a trigger is overdue', async () => {
    const schedule = await scheduleAt('00:30');
    const { updatedAt } = await schedule.status();
    const ledgers = await Promise.all([1, 2, 3, 4].map(() => world.connect(schedule)));
    const deploy = async (ledger) => {
      expect(await schedule.apply({ cron: '0 * * * *' }, ledger)).toMatchObject({ created: false });
      await schedule.tick(undefined, ledger);
    };
    for (const time of ['01:20', '02:20']) {
      schedule.at(time);
      await Promise.all(ledgers.map(deploy));
      await schedule.end();
    }
    expect(await schedule.history()).toEqual(['01:00 started finished', '02:00 started finished']);
    expect(await schedule.status()).toMatchObject({ updatedAt, triggers: { started: 2, skipped: 0, missed: 0 } });
  });

  test('under skip, a run that ends at 02:10 costs 02:00, and the next is at 03:00', async () => {
    const schedule = await scheduleAt('00:30');
    for (const time of ['01:00', '02:00']) await schedule.tick(time);
    await schedule.at('02:10').end();
    for (const time of ['02:10', '02:59:59']) await schedule.tick(time);
    expect(await schedule.live()).toEqual([]);
    await schedule.tick('03:00');
    expect(await schedule.history()).toEqual(['01:00 started finished', '02:00 skipped overlap', '03:00 started live']);
    expect(await schedule.gaps()).toEqual(['01:00-02:00 overlap']);
  });

  test('under skip, a run with no worker for three more triggers is one run and three skips', async () => {
    const schedule = await scheduleAt('00:30');
    for (const time of ['01:00', '02:00', '03:00', '04:00']) await schedule.tick(time);
    expect(await schedule.status()).toMatchObject({ triggers: { started: 1, skipped: 3 }, openGaps: 1 });
    expect((await listJobStatuses(schedule.ledger, { schedule: schedule.ref.name }, 10)).items).toHaveLength(1);
  });

  test('a schedule that is deleted and created again fires, but not beside a run of the old one', async () => {
    const schedule = await scheduleAt('00:30');
    await schedule.tick('01:00');
    const [{ jobId }] = (await schedule.status()).live;
    await schedule.api.delete(schedule.ref);
    await expect(schedule.status()).rejects.toMatchObject({ code: 'not_found' });
    expect(await schedule.at('01:30').apply({ cron: '0 * * * *' })).toMatchObject({ created: true });
    await schedule.tick('02:00');
    await schedule.end('finish', { id: jobId });
    await schedule.tick('03:00');
    expect(await schedule.history()).toEqual(['02:00 skipped refused', '03:00 started live']);
  });
});
