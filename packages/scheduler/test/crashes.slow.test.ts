import { AsyncLocalStorage } from 'node:async_hooks';
import { ask, until } from '@spotbatch/testbed';
import { admitOrWrapUp, controlJob, listJobStatuses, purgeJob } from '@spotbatch/workflows';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { visitJob } from '../../coordinator/src/sweep/visit.ts';
import { Connection } from '../../ledger/dist/redis/connection.js';
import { visitDue } from '../src/pass.ts';
import { visit } from '../src/visit.ts';
import { iso, log, scheduleAt, useWorld, world } from './rig.ts';

useWorld();

const faults = new AsyncLocalStorage();

beforeAll(() => {
  const { run } = Connection.prototype;
  vi.spyOn(Connection.prototype, 'run').mockImplementation(function (...call) {
    const send = () => run.apply(this, call);
    return faults.getStore()?.(call[0], send) ?? send();
  });
});
afterAll(() => vi.restoreAllMocks());

/** Starts a visit, or other `work`, from a process of its own, which freezes before the first script that `isLast` picks. */
async function freezeVisit(
  schedule,
  isLast: (script: string, calls: number) => boolean,
  work = (ledger) => visit(ledger, schedule.ref),
) {
  const ledger = await world.connect(schedule);
  let [calls, isFrozen] = [0, false];
  let thaw;
  let froze;
  const thawed = new Promise((resolve) => (thaw = resolve));
  const frozen = new Promise((resolve) => (froze = resolve));
  const fault = (script, send) => {
    isFrozen ||= isLast(script, calls++);
    if (isFrozen) froze();
    return isFrozen ? thawed.then(send) : send();
  };
  const ended = faults.run(fault, () => work(ledger)).catch((error) => error);
  await Promise.race([frozen, ended]);
  return { isFrozen, thaw, ended };
}

const runsOf = async (schedule) => (await listJobStatuses(schedule.ledger, { schedule: schedule.ref.name }, 10)).items;

test('a scheduler that freezes at any step is taken over from, and does no harm when it wakes', async () => {
  let steps = 0;
  for (let isFrozen = true; isFrozen; steps++) {
    const schedule = await scheduleAt('00:30');
    const first = await freezeVisit(schedule.at('01:00'), (_, calls) => calls === steps);
    isFrozen = first.isFrozen;
    await schedule.tick('01:00:05');
    expect(await schedule.history(), `frozen at step ${steps}`).toEqual(['01:00 started live']);
    await schedule.end();
    first.thaw();
    await first.ended;
    await schedule.tick();
    expect(await schedule.history()).toEqual(['01:00 started finished']);
    expect(await schedule.status()).toMatchObject({ triggers: { started: 1 }, live: [], openGaps: 0 });
    expect(await runsOf(schedule)).toHaveLength(1);
  }
  expect(steps).toBeGreaterThan(6);
});

test('one that wakes after the run has been and gone does not create it again', async () => {
  const schedule = await scheduleAt('00:30', { job: { retention: '3s' } });
  const first = await freezeVisit(schedule.at('01:00'), (script) => script === 'create');
  await schedule.tick('01:00:05');
  const ref = { team: 'default', id: await schedule.end() };
  const { ledger } = schedule;
  const job = await until(async () => (await visitJob(ledger, await admitOrWrapUp(ledger, ref))).expired, {
    intervalMs: 200,
  });
  await purgeJob(ledger, job, async () => true);
  first.thaw();
  expect(await first.ended).toMatchObject({ code: 'unavailable' });
  await expect(schedule.job(ref.id)).rejects.toMatchObject({ code: 'not_found' });
});

async function freezeRetry(isLast, fields = { maxLive: 1 }) {
  const schedule = await scheduleAt('00:30', { overlap: 'allow', ...fields });
  await schedule.tick('01:00');
  const ref = { team: 'default', id: await schedule.end('fail') };
  const retry = (ledger) => controlJob(ledger, ref, { action: 'retry' });
  return { schedule, ref, ...(await freezeVisit(schedule.at('01:59:59'), isLast, retry)) };
}

test('a trigger at any step of a retry does not pass maxLive', async () => {
  let steps = 0;
  for (let isFrozen = true; isFrozen; steps++) {
    const retry = await freezeRetry((_, calls) => calls === steps);
    isFrozen = retry.isFrozen;
    await retry.schedule.tick('02:00');
    retry.thaw();
    await retry.ended;
    const live = (await runsOf(retry.schedule)).filter(({ state }) => state === 'running').map(({ id }) => id);
    expect(live, `frozen at step ${steps}`).toHaveLength(1);
    expect((await retry.schedule.status()).live.map(({ jobId }) => jobId)).toEqual(live);
  }
  expect(steps).toBeGreaterThan(6);
});

test('a retry that freezes at any step, for longer than its place is kept, doubles no period', async () => {
  let steps = 0;
  for (let isFrozen = true; isFrozen; steps++) {
    const retry = await freezeRetry((_, calls) => calls === steps, {});
    const { schedule } = retry;
    isFrozen = retry.isFrozen;
    await schedule.api.backfill(schedule.at('02:00:05').ref, { gaps: true });
    for (const time of ['02:00:05', '02:00:10']) await schedule.tick(time);
    retry.thaw();
    await retry.ended;
    const live = (await runsOf(schedule)).filter(({ endedAt }) => !endedAt);
    const ends = live.map(({ period }) => period.end).sort();
    expect(ends, `frozen at step ${steps}`).toEqual([iso('01:00'), iso('02:00')]);
    expect((await schedule.status()).live.map(({ jobId }) => jobId).sort()).toEqual(live.map(({ id }) => id).sort());
  }
  expect(steps).toBeGreaterThan(6);
});

test('a retry that lost its place while it was frozen takes another if there is room', async () => {
  const { schedule, thaw, ended } = await freezeRetry((script) => script === 'control', {});
  await schedule.tick('02:00:05');
  thaw();
  expect(await ended).toMatchObject({ state: 'running', generation: 2 });
  expect(await schedule.history()).toEqual(['01:00 started live', '02:00 started live']);
});

test('the replay of a retry that has failed again keeps no place', async () => {
  const schedule = await scheduleAt('00:30', { overlap: 'allow', maxLive: 1 });
  await schedule.tick('01:00');
  const ref = { team: 'default', id: await schedule.end('fail') };
  const retry = () => controlJob(schedule.ledger, ref, { action: 'retry', request: 'once' });
  await retry();
  await schedule.end('fail');
  expect(await retry()).toMatchObject({ state: 'failed', generation: 2 });
  expect(await schedule.live()).toEqual([]);
});

test.each([
  ['before', 'control', '01:00 started failed', '02:00 started live'],
  ['after', 'catalog-put', '01:00 started live', '02:00 skipped overlap'],
])('a retry whose caller dies %s the reopening keeps a place only if it runs', async (_, last, ...history) => {
  const { schedule } = await freezeRetry((script) => script === last);
  await schedule.tick('02:00:05');
  expect(await schedule.history()).toEqual(history);
});

test('a retry that is meant for another generation leaves the place of one under way alone', async () => {
  const { schedule, ref, thaw, ended } = await freezeRetry((script) => script === 'control');
  const stale = controlJob(schedule.ledger, ref, { action: 'retry', generation: 7 });
  await expect(stale).rejects.toMatchObject({ code: 'wrong_state' });
  await schedule.tick('02:00');
  thaw();
  await ended;
  expect(await schedule.history()).toEqual(['01:00 started live', '02:00 skipped overlap']);
});

test('every script may be sent twice', async () => {
  const schedule = await scheduleAt('00:30', { overlap: 'queue', maxQueued: 1 });
  const twice = (_, send) => send().then(send);
  await faults.run(twice, async () => {
    for (const time of ['01:00', '02:00', '03:00', '06:30']) await schedule.tick(time);
  });
  expect(await schedule.history()).toEqual([
    '01:00 started live',
    '02:00 queued',
    '03:00 skipped queue_full',
    '04:00 missed x2',
    '06:00 skipped queue_full',
  ]);
  expect((await schedule.status()).triggers).toEqual({ started: 1, skipped: 2, missed: 2 });
});

test('the check of the index finds a schedule that has lost its place, or whose last change was never indexed', async () => {
  // The other tests' schedules would be due too, each with decades of missed triggers to count.
  for (const master of await world.redis.masters()) await ask(master, 'FLUSHALL');
  const { index } = world.ledger.schedules;
  const due = (schedule) => world.onKey('sb:{schedules}:due', 'ZSCORE', `default/${schedule.ref.name}`).then(Number);
  const schedule = await scheduleAt('2100-01-01T00:30Z');
  await schedule.tick();
  const planned = await due(schedule);
  const losses = [
    () => world.onKey('sb:{schedules}:due', 'ZREM', `default/${schedule.ref.name}`),
    () => world.onKey(`sb:schedule:{default/${schedule.ref.name}}`, 'HINCRBY', 'revision', 1),
  ];
  for (const lose of losses) {
    await lose();
    await index.checkNextPage();
    expect(Math.abs((await due(schedule)) - Date.now())).toBeLessThan(600_000);
    await visitDue(world.ledger, log);
    expect(await due(schedule)).toBe(planned);
  }
});

test('alarms ring once each, whoever asked, and the check of the index repeats', async () => {
  const { alarms } = (await world.connect()).schedules;
  const heard = [];
  const count = (kind: string) => heard.filter((alarm) => alarm === kind).length;
  await alarms.set('now');
  await Promise.all([alarms.set('soon', 300), alarms.set('soon', 300), alarms.repeatIndexCheck(200)]);
  const stop = alarms.listen((alarm) => heard.push(alarm));
  await until(() => count('check-index') >= 4 && count('wake') >= 2);
  stop();
  expect(count('wake')).toBe(2);
});
