import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Spotbatch } from '@spotbatch/sdk';
import { ask, tempDir, until } from '@spotbatch/testbed';
import { describe, expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { resumedAt, stepsOf, useSavingRig } from './saving/rig.ts';

const ADMIN_TOKEN = randomUUID();
const rig = useSavingRig();
const listed = async (...args) => JSON.parse(await rig.output('checkpoints', ...args, '--json'));
const placesOf = ({ items }) => items.map(({ unit, sequence }) => `${unit}:${sequence}`);

async function refusal(...args) {
  const { code, stderr } = await rig.system.command(['checkpoints', ...args]);
  return `${code} ${stderr}`;
}

/** A job in which each unit has failed for good after checkpoint `upTo`. */
async function failedAt(upTo: number, spec = {}, orders = {}) {
  const job = await rig.submit({ task: 'stepwise', unitAttempts: 1, ...spec }, { upTo, failAt: upTo, ...orders });
  await job.ends({ state: 'failed' });
  return job;
}

/** A job whose unit has failed three times at step 4, and its fourth attempt waits at step 3. */
async function backAtThree() {
  const job = await rig.submit({ task: 'stepwise', retryBudget: 10 }, { upTo: 4, failAt: 4, holdFromAttempt: 4 });
  await until(() => job.starts.length === 4);
  job.order({ upTo: 3, holdFromAttempt: null });
  return job;
}

describe('after failures', () => {
  test.for([
    ['', {}, [0, 4, 4, 3]],
    [', also where each attempt saves it again', { resaves: true }, [0, 4, 4, 3]],
  ])(
    'a retry resumes from the newest checkpoint, and after two tries from the one before%s',
    async ([, params, starts]) => {
      await rig.startWorker();
      const job = await failedAt(4, { unitAttempts: 4, params });
      expect(stepsOf(job.starts)).toEqual(starts);
    },
  );

  test('attempts that failed before they restored count against no checkpoint', async () => {
    await rig.startWorker();
    const job = await failedAt(4);
    job.order({ failAt: null, unready: true });
    for (let tries = 0; tries < 2; tries++) {
      await rig.client.retry(job.id);
      await job.ends({ state: 'failed' });
    }
    job.order({ unready: false });
    await rig.client.retry(job.id);
    await rig.countTo(job, 5);
    expect([stepsOf(job.starts), await rig.numbers(job)]).toEqual([
      [0, 4],
      [5, 4, 3],
    ]);
  });

  test('a retry of the job starts from the newest checkpoint, whatever failed before', async () => {
    await rig.startWorker();
    const job = await failedAt(4, { unitAttempts: 3 });
    job.order({ failAt: null, finish: true });
    await rig.client.retry(job.id);
    await job.ends({ state: 'finished' });
    expect(stepsOf(job.starts)).toEqual([0, 4, 4, 4]);
  });

  test('the poisonous checkpoint leaves once the unit is past it', async () => {
    await rig.startWorker();
    const job = await backAtThree();
    const [poisonous] = await rig.kept(job);
    job.order({ failAt: null });
    await rig.countTo(job, 4, 5);
    expect([job.starts.at(-1).step, await rig.numbers(job)]).toEqual([3, [5, 3, 2]]);
    await until(async () => !(await rig.stored(job)).includes(poisonous.key));
  });

  test('a poisonous checkpoint does not stay the last of a unit that succeeds without saving', async () => {
    await rig.startWorker();
    const job = await backAtThree();
    job.order({ finish: true });
    await job.ends({ state: 'finished' });
    expect([job.starts.at(-1).step, (await rig.numbers(job))[0]]).toEqual([3, 3]);
    expect(await rig.download(job, '0')).toMatchObject({ step: 3 });
  });
});

test('a worker that does not know the version hands the unit back uncharged, and the status says why', async () => {
  const upgraded = await rig.startWorker({ env: { STATE_VERSION: '2' } });
  const job = await rig.submit({ task: 'versioned', retryBudget: 1 });
  await rig.countTo(job, 2);
  await upgraded.stop();
  await rig.startWorker();
  const { waiting } = await until(async () => {
    const status = await job.status();
    return status.waiting?.cause === 'backoff' && status;
  });
  expect(waiting.message).toMatch(/Unit 0 was handed back: .*version 2, and this worker's task has version 1/);

  job.order({ finish: true });
  await rig.startWorker({ env: { STATE_VERSION: '2' } });
  await job.ends({ state: 'finished', failedAttempts: 0 });
  expect(stepsOf(job.starts)).toEqual([0, 2]);
});

test('a worker with no store names the setting, and writes nothing to its disk', async () => {
  const TMPDIR = tempDir();
  const worker = await rig.startWorker({ env: { SPOTBATCH_CHECKPOINTS: undefined, TMPDIR } });
  const before = readdirSync(rig.system.dir);
  const job = await failedAt(1);
  const { errors, checkpoints } = await job.status();
  expect(errors[0].error.message).toContain('Set SPOTBATCH_CHECKPOINTS');
  expect([job.starts, checkpoints]).toEqual([[], null]);
  await worker.stop();
  expect(readdirSync(rig.system.dir).sort()).toEqual([...before, job.id].sort());
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('spotbatch-worker'))).toEqual([]);
});

test('the status shows the terms of the interval, and the curve has its lowest point there', async () => {
  // The workers that other tests kill count against their fleet.
  await rig.startWorker({ args: ['--fleet', 'unscathed'] });
  const job = await rig.submit({ task: 'tuned' });
  expect(await rig.client.checkpoints.curve(job.id)).toEqual({ chosen: null, best: null, curve: [] });
  await until(async () => (await job.status()).checkpoints?.saves > 0);
  await rig.pause(job);

  const { stallMs, publishMs, meanBetweenLossesMs, intervalMs } = (await job.status()).checkpoints.latest;
  expect(intervalMs).toBeCloseTo(Math.max(publishMs, Math.sqrt(2 * stallMs * meanBetweenLossesMs)));
  const { chosen, best, curve } = await rig.client.checkpoints.curve(job.id);
  expect(chosen).toEqual(best);
  expect(Math.min(...curve.map(({ total }) => total)) / best.total).toBeCloseTo(1, 1);
  const shown = await rig.output('status', job.id);
  expect(shown).toMatch(/Interval +\d.*\n +Stall \(C\) +\d.*a publish takes \d.*\n +Mean \(M\) +4h.*still the prior/);
  expect(shown).toMatch(/Lost +[\d.]+% of .*: stalls .*, redone work .*, re-claiming .*, restoring /);
});

test('a pause that began after the worker had left is not counted as lost time', async () => {
  const drained = await rig.startWorker();
  const job = await rig.submit({ task: 'stepwise' });
  await rig.countTo(job, 1);
  await drained.stop();
  await rig.pause(job);
  const successor = await rig.startWorker();
  const askedAt = Date.now();
  await rig.client.resume(job.id);
  await resumedAt(job, successor);
  const sinceResumeMs = Date.now() - askedAt;
  job.order({ finish: true });
  const { checkpoints } = await job.ends({ state: 'finished', interruptions: 1 });
  expect(checkpoints.lost.reclaimingMs).toBeLessThanOrEqual(sinceResumeMs + 1);
});

test('the status warns of boundaries that are too far apart', async () => {
  await rig.startWorker();
  const job = await rig.submit({ task: 'background', params: { paceMs: 1100 } }, { upTo: 1 });
  await until(async () => (await job.status()).checkpoints?.latest?.warnings.length > 0);
  expect(await rig.output('status', job.id)).toMatch(/Warning +Boundaries are up to .* apart/);
});

describe('spotbatch checkpoints', () => {
  test('lists by unit and by committed number, in pages, the same from the store alone', async () => {
    await rig.startWorker({ seats: 3 });
    const job = await failedAt(11, { completions: 3, width: 3 });
    await rig.isTidy(job);
    const all = await listed(job.id);
    expect(placesOf(all)).toEqual(range(3).flatMap((unit) => [`${unit}:11`, `${unit}:10`, `${unit}:9`]));
    expect(await listed('list', job.id, '--from-store')).toEqual(all);
    expect(await listed(job.id, '--cursor', '1', '--limit', '1')).toEqual({ items: all.items.slice(3, 6), next: '2' });
    expect(await rig.client.checkpoints.list(job.id, { limit: 2 })).toEqual({
      items: all.items.slice(0, 6),
      next: '2',
    });
    expect(await rig.output('checkpoints', job.id, '2')).toMatch(/^UNIT +NUMBER +SAVED +SIZE +VERSION +STATE\n2 +11 /);
    expect(await refusal(job.id, '3')).toMatch(/^2 .*has no unit 3/);
    expect(await refusal('unheard-of', '--from-store')).toMatch(/^2 .*has no checkpoints of/);
  });

  test("tells a succeeded unit's final state from a checkpoint that it went on from", async () => {
    await rig.startWorker();
    const download = async (job, ...args) =>
      (await rig.system.command(['checkpoints', 'download', job.id, '--output', tempDir(), ...args])).stderr;
    const early = await rig.submit({ task: 'stepwise' }, { upTo: 2, finish: true });
    await early.ends({ state: 'finished' });
    await rig.isTidy(early);
    expect(await rig.kept(early)).toMatchObject([{ sequence: 2, beforeEnd: true }]);
    expect(await rig.output('checkpoints', early.id)).toMatch(/before the end\n\n.*may lack the last of its work/);
    expect(await download(early)).toContain('Checkpoint 2 is from before the end of unit 0');
    expect(await download(early, '--from-store')).toContain('was not saved as the final state');

    const spec = { task: 'lastMinute', params: { fillerBytes: 20_000_000 } };
    const whole = await rig.submit(spec, { upTo: 3, finish: true, final: true });
    await whole.ends({ state: 'finished' });
    expect(await rig.output('checkpoints', whole.id)).toMatch(/ final\n$/);
    expect([(await rig.download(whole)).step, await download(whole)]).toEqual([3, '']);
  });

  test('lists thousands of units in order, also across a long stretch that has none', async () => {
    await rig.startWorker({ seats: 50 });
    const job = await rig.submit({ task: 'stateless', completions: 7000, width: 50 });
    await job.ends({ state: 'finished' });
    const units = [...range(2100), 6998, 6999];
    const fields = units.flatMap((unit) => [String(unit), '{"sequence":1}']);
    // Only the master that has the job accepts this command.
    const masters = await rig.redis.masters();
    await Promise.any(
      masters.map((master) => ask(master, 'HSET', `sb:job:{default/${job.id}}:checkpoints`, ...fields)),
    );
    expect(placesOf(await listed(job.id, '--limit', '10000'))).toEqual(units.map((unit) => `${unit}:1`));
  });

  test('downloads values and files, and writes nothing of a damaged checkpoint', async () => {
    await rig.startWorker();
    const folder = tempDir();
    writeFileSync(join(folder, 'weights'), 'heavy');
    writeFileSync(join(folder, 'empty'), '');
    const job = await failedAt(2, {}, { folder });
    for (const [args, step] of [
      [[], 2],
      [['0', '--number', '1', '--from-store'], 1],
    ]) {
      const state = await rig.download(job, ...args);
      const weights = readFileSync(join(state.folder.path, 'weights'), 'utf8');
      expect([state.step, weights, await text(state.log.open())]).toEqual([step, 'heavy', `step ${step}`]);
    }

    const parent = tempDir();
    const download = (...args) => refusal('download', job.id, '--output', join(parent, 'model'), ...args);
    await rig.flipByte((await rig.kept(job))[0].key);
    expect(await download()).toMatch(/^2 .*Checkpoint 2 is not intact.*Try --number 1/);
    await rig.store.delete((await rig.stored(job)).filter((key) => key.endsWith('.blob')));
    expect(await download('--number', '1')).toMatch(/^2 .*Checkpoint 1 is not intact/);
    expect(await download('--number', '7')).toMatch(/^2 .*has no checkpoint 7/);
    expect(readdirSync(parent)).toEqual([]);
    await expect(rig.client.checkpoints.read(job.id, 0, 'secrets.json').next()).rejects.toMatchObject({
      code: 'invalid_input',
    });
  });

  test('rolls back a unit that is not running, and the store follows', async () => {
    await rig.startWorker();
    const job = await rig.submit({ task: 'stepwise' });
    await rig.countTo(job, 4);
    expect(await refusal('rollback', job.id, '0', '--to', '3')).toMatch(/^4 .*is running. Pause the job/);
    await rig.pause(job);
    expect(await refusal('rollback', job.id, '0', '--to', '1')).toMatch(/^2 .*has no checkpoint 1/);
    expect(placesOf(await listed('rollback', job.id, '0', '--to', '3'))[0]).toBe('0:3');
    await rig.isTidy(job);

    await rig.client.resume(job.id);
    await rig.countTo(job, 4);
    await rig.pause(job);
    expect(await rig.client.checkpoints.rollBack(job.id, 0, 0)).toEqual([]);
    job.order({ finish: true });
    await rig.client.resume(job.id);
    await job.ends({ state: 'finished' });
    expect(stepsOf(job.starts)).toEqual([0, 3, 0]);
    await expect(rig.client.checkpoints.rollBack(job.id, 0, 4)).rejects.toMatchObject({ code: 'wrong_state' });
  });
});

test("a job's checkpoints go when its retention ends", async () => {
  await rig.startWorker();
  const job = await rig.submit({ task: 'stepwise', retention: '1s' });
  await rig.countTo(job, 2);
  expect(await rig.stored(job)).not.toEqual([]);
  await rig.client.cancel(job.id);
  await until(async () => (await rig.stored(job)).length + (await rig.keys(`*${job.id}}*`)).length === 0);
});

describe('resumeFrom', () => {
  test("reaches a team's own job and no other, and a job that is not there is no fresh start", async () => {
    const { url } = await rig.system.coordinator({ env: { SPOTBATCH_ADMIN_TOKEN: ADMIN_TOKEN } });
    const admin = new Spotbatch({ url, token: ADMIN_TOKEN });
    await admin.teams.set('rivals', { tasks: ['*'] });
    const { token } = await admin.teams.createToken('rivals', { name: 'ci', role: 'submitter' });
    const rivals = new Spotbatch({ url, token });
    await rig.startWorker();
    const old = await failedAt(2);
    await rig.isTidy(old);

    const theirs = rig.job({ upTo: 3, finish: true });
    const { errors } = await rivals.wait(await rivals.submit({ id: theirs.id, task: 'stepwise', resumeFrom: old.id }));
    expect([theirs.starts, errors[0].error.message]).toEqual([[], expect.stringContaining('for this team')]);
    const escaping = rivals.submit({ task: 'stepwise', resumeFrom: `../default/${old.id}` });
    await expect(escaping).rejects.toMatchObject({ code: 'invalid_input' });
    const [{ key }] = await rig.kept(old);
    for (const id of [old.id, theirs.id]) {
      await expect(rivals.checkpoints.read(id, 0, key).next()).rejects.toMatchObject({ code: 'not_found' });
    }

    const ours = await rig.submit({ task: 'stepwise', resumeFrom: old.id }, { upTo: 3, finish: true });
    await ours.ends({ state: 'finished' });
    expect(stepsOf(ours.starts)).toEqual([2]);
  });

  test('takes up the work of a job that Redis has lost, under a new id or the same', async () => {
    await rig.startWorker({ seats: 3 });
    const old = await failedAt(11, { completions: 2, width: 2 });
    await rig.isTidy(old);
    await rig.deleteKeys(`*${old.id}}*`);
    expect(await refusal(old.id)).toMatch(/^2 .*There is no job/);
    expect((await rig.download(old, '1', '--from-store')).step).toBe(11);

    const spec = { task: 'stepwise', resumeFrom: old.id, completions: 3, width: 3 };
    const job = await rig.submit(spec, { upTo: 12, finish: true });
    const { checkpoints } = await job.ends({ state: 'finished', failedAttempts: 0 });
    expect(stepsOf(job.starts.sort((a, b) => a.index - b.index))).toEqual([11, 11, 0]);
    expect(checkpoints.latest.warnings).toContainEqual(expect.stringContaining('Unit 2 started from nothing'));

    old.order({ upTo: 12, finish: true, failAt: null });
    await rig.client.submit({ id: old.id, ...spec, completions: 2 });
    await old.ends({ state: 'finished', failedAttempts: 0 });
    expect(stepsOf(old.starts)).toEqual([0, 0, 11, 11]);
    await until(async () => (await rig.stored(old)).filter((key) => key.endsWith('.committed')).length === 8);
    expect(placesOf(await listed(old.id, '--from-store'))).toEqual(['0:1', '1:1']);
  });
});

test('spotbatch plan gives the best interval and the curve around it, with no server', async () => {
  const shown = await rig.output('plan', '--checkpoint-cost', '30s', '--mean-between-reclaims', '4h');
  expect(shown).toContain('every 15.5 min. That loses 6.5% of runtime: 3.2% to stalls and 3.2% to redone work');
  for (const row of [/^5 min .* 11\.0%$/m, /^15 min .* 6\.5%$/m, /^60 min .* 13\.3%$/m]) expect(shown).toMatch(row);
  for (const cost of ['0s', '30']) {
    const refused = await rig.system.command(['plan', '--checkpoint-cost', cost, '--mean-between-reclaims', '4h']);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('--checkpoint-cost') });
  }
});
