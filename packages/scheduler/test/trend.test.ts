import { expect, test } from 'vitest';
import { visitJob } from '../../coordinator/src/sweep/visit.ts';
import { at, scheduleAt, useWorld, world } from './rig.ts';

useWorld();

const [MINUTE, DAY] = [60_000, 86_400_000];

test('nightly runs that grow by half an hour a night are reported before they collide', async () => {
  const schedule = await scheduleAt('00:30', { cron: '0 2 * * *' });
  for (let night = 0; night < 6; night++) {
    expect((await schedule.status()).warnings).toHaveLength(Number(night >= 5));
    schedule.now = at('02:00') + night * DAY;
    await schedule.tick();
    const [{ jobId }] = (await schedule.status()).live;
    await world.onKey(`sb:job:{default/${jobId}}`, 'HINCRBY', 'createdAt', -(930 + 30 * night) * MINUTE);
    await schedule.end();
  }
  const { duration, warnings } = await schedule.status();
  expect(duration.ratio).toBeCloseTo(0.75);
  expect(duration.growthMsPerDay / MINUTE).toBeCloseTo(30, 0);
  expect(warnings).toEqual([
    'Runs are growing towards the interval of 1d: at this growth it collides in about 12 days.',
  ]);
});

/** Starts the run of a trigger, as if it had been live for `minutes`. */
async function runFor(schedule, time: string, minutes: number) {
  await schedule.tick(time);
  const id = (await schedule.status()).live.at(-1).jobId;
  const key = `sb:job:{default/${id}}`;
  await world.onKey(key, 'HINCRBY', 'createdAt', -minutes * MINUTE);
  return { id, key };
}

test.each(['skip', 'allow'])(
  'under %s, a run that hits its deadline counts and warns until one finishes',
  async (overlap) => {
    const schedule = await scheduleAt('00:30', { overlap, job: { deadline: '30m' } });
    await runFor(schedule, '01:00', 12);
    await schedule.end();
    const { id, key } = await runFor(schedule, '02:00', 30);
    await world.onKey(key, 'HSET', 'deadlineAt', 1);
    const incarnation = Number(await world.onKey(key, 'HGET', 'incarnation'));
    await visitJob(schedule.ledger, { team: 'default', id, incarnation });
    await runFor(schedule, '03:00', 0);
    await schedule.end('fail');
    expect(await schedule.status()).toMatchObject({
      duration: { ratio: expect.closeTo(0.5), recent: { length: 2 } },
      warnings: [expect.stringMatching(/^A run hit its deadline after 30m/)],
    });
    await runFor(schedule, '04:00', 6);
    await schedule.end();
    expect(await schedule.status()).toMatchObject({ duration: { ratio: expect.closeTo(0.1) }, warnings: [] });
  },
);

test('a run that is replaced counts and warns', async () => {
  const schedule = await scheduleAt('00:30', { overlap: 'replace' });
  await runFor(schedule, '01:00', 12);
  await schedule.end();
  await runFor(schedule, '02:00', 60);
  await schedule.tick('03:00');
  expect(await schedule.status()).toMatchObject({
    duration: { ratio: expect.closeTo(1) },
    warnings: [expect.stringMatching(/100% of the interval of 1h. A run was replaced after 1h/)],
  });
});

test('a slow failure counts, and a quick one does not hide it', async () => {
  const schedule = await scheduleAt('00:30');
  for (const [time, minutes] of Object.entries({ '01:00': 54, '02:00': 1 })) {
    await runFor(schedule, time, minutes);
    await schedule.end('fail');
    expect((await schedule.status()).warnings).toEqual([expect.stringContaining('90% of the interval')]);
  }
});
