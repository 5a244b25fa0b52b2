import { expect, test } from 'vitest';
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
