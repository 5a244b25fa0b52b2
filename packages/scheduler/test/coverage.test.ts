import { spanOf, subtract, unite } from '@spotbatch/calendar';
import { admitOrWrapUp, listJobStatuses } from '@spotbatch/workflows';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scheduleAt, useWorld } from './rig.ts';

useWorld();

const rules = fc
  .record({
    timing: fc.constantFrom(
      { cron: '* * * * *' },
      { cron: '*/5 * * * *', timezone: 'Asia/Kathmandu' },
      { cron: '3,4,40 * * * *' },
      { every: '90s' },
      { every: '7m' },
    ),
    overlap: fc.constantFrom(
      { overlap: 'skip' },
      { overlap: 'replace' },
      { overlap: 'queue', maxQueued: 2 },
      { overlap: 'allow', maxLive: 3 },
    ),
    catchUpWindow: fc.constantFrom('5s', '4m'),
    gaps: fc.constantFrom('list', 'list', 'cover'),
    jitter: fc.constantFrom('0', '0', '2m'),
  })
  .map(({ timing, overlap, ...rest }) => ({ ...timing, ...overlap, ...rest }));

const wait = fc.constantFrom(1, 20, 60, 60, 130, 300, 3000).map((seconds) => seconds * 1000);
const step = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(fc.constant('tick'), wait) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('outage'), wait) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('edit'), rules) },
  { weight: 6, arbitrary: fc.tuple(fc.constantFrom('finish', 'finish', 'fail', 'cancel'), fc.boolean()) },
  { weight: 5, arbitrary: fc.tuple(fc.constantFrom('pause', 'resume', 'resume', 'run', 'backfill', 'retry')) },
);

const jobsOf = async (schedule) => (await listJobStatuses(schedule.ledger, { schedule: schedule.ref.name }, 500)).items;

function unlessRefused(error) {
  if (!['exclusive_held', 'wrong_state'].includes(error.code)) throw error;
}

async function take(schedule, [action, value]) {
  const { api, ref } = schedule;
  const find = async (...states) => (await jobsOf(schedule)).findLast(({ state }) => states.includes(state))?.id;
  if (action === 'tick' || action === 'outage') schedule.now += value;
  if (action === 'tick') await schedule.tick();
  if (action === 'edit') await schedule.apply(value);
  if (action === 'pause' || action === 'resume') await api.setPaused(ref, action === 'pause');
  if (action === 'run') await api.run(ref).catch(unlessRefused);
  if (action === 'backfill') await api.backfill(ref, { gaps: true }).catch(unlessRefused);
  const failed = action === 'retry' && (await find('failed', 'cancelled'));
  if (failed) await schedule.control(failed, 'retry').catch(unlessRefused);
  const id = ['finish', 'fail', 'cancel'].includes(action) && (await find('running'));
  if (id) await (action === 'cancel' ? schedule.control(id, action) : schedule.end(action, { id, unseen: value }));
}

/** Periods are read from the jobs themselves, not from what the schedule says of them. */
async function check(schedule) {
  for (const job of await jobsOf(schedule)) await admitOrWrapUp(schedule.ledger, job);
  const [jobs, records, status] = await Promise.all([jobsOf(schedule), schedule.records(), schedule.status()]);
  const gaps = (await schedule.api.gaps(schedule.ref, 100_000)).items.map(spanOf);
  const spans = (all) => all.map(({ period }) => spanOf(period));
  const finished = spans(jobs.filter(({ state }) => state === 'finished'));
  const live = jobs.filter(({ endedAt }) => !endedAt);
  const queued = records.filter(({ outcome }) => outcome === 'queued');
  const life = spans(records);

  expect(life.slice(1).map(({ start }) => start)).toEqual(life.slice(0, -1).map(({ end }) => end));
  expect(life[0].start).toBeLessThanOrEqual(Date.parse(status.createdAt));
  expect(status.overdueMs).toBe(0);
  expect(subtract(unite(life), ...finished, ...spans(live), ...spans(queued), ...gaps)).toEqual([]);
  expect(subtract(gaps, ...finished)).toEqual(gaps);
  expect(subtract(gaps, ...life)).toEqual([]);

  const started = records.filter(({ outcome }) => outcome === 'started').map(({ jobId }) => jobId);
  expect(jobs.flatMap(({ id }) => (id.endsWith('Z') ? id : [])).sort()).toEqual(started);
  expect(status.live.map(({ jobId }) => jobId).sort()).toEqual(live.map(({ id }) => id).sort());
  expect(live.filter(({ exclusive }) => exclusive.length > 0).length).toBeLessThanOrEqual(1);
  // Only a trigger starts beside a run of its own period, and no two triggers have the same.
  for (const isTriggered of [true, false]) {
    const periods = spans(live.filter(({ id }) => id.endsWith('Z') === isTriggered)).sort((a, b) => a.start - b.start);
    expect(periods.filter(({ start }, at) => start < periods[at - 1]?.end)).toEqual([]);
  }
  const { triggers } = status;
  expect(triggers.started + triggers.skipped + triggers.missed + queued.length).toBe(
    records.reduce((sum, { count }) => sum + count, 0),
  );
}

test('finished, live and gap periods cover the whole life, through outages, edits and every rule', async () => {
  const steps = fc.array(step, { minLength: 15, maxLength: 40 });
  const property = fc.asyncProperty(rules, steps, async (first, steps) => {
    const schedule = await scheduleAt('00:00:10', first);
    for (const one of steps) await take(schedule, one);
    schedule.now += 3_600_000;
    do {
      schedule.now += 1000;
      await schedule.tick();
    } while ((await schedule.status()).overdueMs > 0);
    await check(schedule);
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 16), numRuns: Number(process.env.RUNS ?? 40) });
}, 600_000);
