import { Ledger } from '@spotbatch/ledger';
import { planJob, scheduleSpec } from '@spotbatch/protocol';
import { ScheduleRequests } from '@spotbatch/workflows';
import { expect, test } from 'vitest';
import { TestSchedule } from './rig/schedule.ts';
import { startReceiver, useTeams } from './rig/teams.ts';

const { rig, admin, team } = useTeams(undefined, { args: ['--alert-after', '1s'] });
const scheduleOf = ({ client }, name: string) => new TestSchedule({ client, system: rig.system }, name);

async function withScheduler({ onTestFinished }) {
  const scheduler = await rig.system.scheduler();
  onTestFinished(() => scheduler.kill());
}

test("a schedule is its team's alone", async () => {
  const [ours, theirs] = [await team({ tasks: ['periodic'] }), await team()];
  await scheduleOf(ours, 'nightly').apply({ every: '1000d' });
  await expect(theirs.client.schedules.pause('nightly')).rejects.toMatchObject({ code: 'not_found' });
  await scheduleOf(theirs, 'nightly').apply({ every: '999d' });
  const runs = await Promise.all([ours, theirs].map(({ client }) => client.schedules.run('nightly')));
  expect(runs).toMatchObject([{ team: ours.name }, { team: theirs.name }]);

  expect((await ours.client.schedules.list()).items).toMatchObject([{ team: ours.name }]);
  const first = await admin().schedules.list({ limit: 1 });
  expect((await admin().schedules.list({ cursor: first.next })).items).toMatchObject([{ team: theirs.name }]);
  expect((await ours.client.schedules.list({ cursor: first.next })).items).toEqual([]);
  await expect(admin().teams.delete(ours.name)).rejects.toThrow(/has schedules, such as "nightly"/);
  const barred = scheduleOf(ours, 'other').apply({ job: { task: 'books' } });
  await expect(barred).rejects.toMatchObject({ code: 'forbidden' });
});

test("runs obey their team's caps and tasks as these are at each trigger, and a refusal is recorded", async (context) => {
  await withScheduler(context);
  const owner = await team({ maxLiveJobs: 1 });
  const schedule = await scheduleOf(owner, 'capped').apply({ overlap: 'allow' });
  const { triggers } = await schedule.reaches(({ triggers }) => triggers.skipped > 0);
  expect((await schedule.triggers()).slice(0, 2)).toMatchObject([
    { outcome: 'started' },
    { outcome: 'skipped', cause: 'refused', message: expect.stringMatching(/cap/) },
  ]);
  await expect(owner.client.schedules.run('capped')).rejects.toMatchObject({ code: 'over_cap' });

  await admin().teams.set(owner.name, { maxLiveJobs: null, tasks: ['other'] });
  await schedule.reaches((status) => status.triggers.skipped > triggers.skipped + 2);
  const skipped = (await schedule.triggers()).findLast(({ outcome }) => outcome === 'skipped');
  expect(skipped).toMatchObject({ cause: 'refused', message: expect.stringMatching(/allow it/) });
  expect(await schedule.status()).toMatchObject({ triggers: { started: 1 }, openGaps: 1 });
});

test('webhooks hear of an overdue trigger with no scheduler up, and then of the gap and the slow run', async (context) => {
  const [receiver, owner] = [await startReceiver(context), await team()];
  await admin().webhooks.set('on-call', { url: receiver.url, team: owner.name });
  const ledger = await Ledger.open({ url: rig.redis.url, log: console });
  context.onTestFinished(() => ledger.close());
  ledger.schedules.setClock(() => Date.now() - 300_000);
  const spec = scheduleSpec.parse({ every: '1s', catchUpWindow: '2s', job: { task: 'periodic' } });
  await new ScheduleRequests(ledger).apply({ team: owner.name, name: 'late' }, spec, planJob(spec.job));

  expect((await receiver.got('schedule.overdue')).event).toMatchObject({
    team: owner.name,
    text: expect.stringMatching(/^Schedule late of team .*: A trigger is overdue by \dm/),
    data: { schedule: { name: 'late' } },
  });
  await withScheduler(context);
  expect((await receiver.got('schedule.gap')).event.data.openGaps).toBeGreaterThan(0);
  expect((await receiver.got('schedule.slow')).event.text).toMatch(/The live run has taken .* of the interval of 1s/);
});
