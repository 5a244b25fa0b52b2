import { randomUUID } from 'node:crypto';
import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { controlJob } from '../../workflows/src/index.ts';
import { jobKey } from '../src/keys.ts';
import { SCRIPTS } from '../src/redis/scripts.generated.ts';
import { encodeStep } from '../src/workers/step.ts';
import { fail, succeed, useLedger } from './rig.ts';

const rig = useLedger();
const UNITS = 12;
const finish = ({ index }) => succeed(String(index));

/** Runs a real script, which fails in place of its command number `cut`. Returns whether it came that far. */
async function runCut(script: string, job, args, cut: number): Promise<boolean> {
  const counting = `local left = ${cut}
    local function callOrFail(...) left = left - 1; if left < 0 then error('cut short') end; return redis.call(...) end`;
  const lua = SCRIPTS[script].replaceAll('redis.call', 'callOrFail').replace('\n', `\n${counting}\n`);
  const reply = await rig.redis.eval(lua, 1, jobKey(job), ...args).catch((error) => error);
  if (reply instanceof Error) expect(reply.message).toContain('cut short');
  return reply instanceof Error;
}

async function killWorkers(job): Promise<void> {
  const key = jobKey(job);
  for (const lease of await rig.redis.zrange(`${key}:leases`, 0, -1)) {
    await rig.redis.multi().del(`${key}:lease:${lease}`).zadd(`${key}:leases`, 0, lease).exec();
  }
  await rig.redis.hset(key, 'reapAfter', 0, 'beatAt', Date.now() + 60_000);
}

/** Each gives a call on a job of which `lease` holds the first four units, and of which one more waits to run again. */
const CALLS = {
  'a claim': async ({ job }) => [
    'advance',
    encodeStep({ job, id: randomUUID(), ms: 600_000 }, await rig.opening(job, 3)),
  ],
  'a settle with successors': ({ lease, claimed }) => {
    const endings = [finish(claimed[0]), fail(), fail('fail-unit'), finish(claimed[3])];
    const ended = claimed.map((attempt, at) => ({ ...attempt, ending: endings[at] }));
    return ['advance', encodeStep(lease, { lane: 1, ended, successors: 4 })];
  },
  'a reap': async ({ job }) => {
    await killWorkers(job);
    return ['reap', [1]];
  },
};

const CASES = Object.keys(CALLS).flatMap((call) =>
  ['is never repeated', 'is repeated', 'is repeated, and others work on before the sweep'].map((then) => [call, then]),
);

test.for(CASES)('a job does all its units after %s fails at any command and %s', async ([call, then]) => {
  let cut = 0;
  for (let wasCut = true; wasCut; cut++) {
    const job = await rig.submit({ completions: UNITS, width: 8, backoff: 0, retryBudget: 50, maxLosses: 50 });
    const held = await rig.claim(job, 4);
    await rig.work(job, () => fail());
    const [script, args] = await CALLS[call]({ job, ...held });
    wasCut = await runCut(script, job, args, cut);
    if (then !== 'is never repeated') await runCut(script, job, args, 10_000);
    if (then.endsWith('sweep')) while (await rig.work(job, finish, 3));

    for (let round = 0; round < 6; round++) {
      await killWorkers(job);
      await rig.visit(job);
      for (const index of await rig.redis.zrange(`${jobKey(job)}:waiting`, 0, -1)) {
        await rig.redis.zadd(`${jobKey(job)}:waiting`, 0, index);
      }
      if ((await rig.status(job)).state === 'failed') await rig.control(job, 'retry');
      await rig.work(job, finish, 8);
    }
    const where = `cut at command ${cut}`;
    expect(await rig.status(job), where).toMatchObject({ state: 'finished', succeeded: UNITS, running: 0 });
    const lines = (await rig.redis.hvals(`${jobKey(job)}:results`)).map(Number).sort((a, b) => a - b);
    expect([lines, await rig.redis.bitcount(`${jobKey(job)}:done`)], where).toEqual([[...Array(UNITS).keys()], UNITS]);
  }
  expect(cut).toBeGreaterThan(10);
});

test('units that are running with no lease run again uncharged, and a healthy lease keeps its attempts', async () => {
  const job = await rig.submit({ completions: 5, width: 5 });
  const [gone, healthy] = [await rig.claim(job, 3), await rig.claim(job, 2)];
  await rig.redis.del(`${jobKey(job)}:held:${gone.lease.id}`);
  await rig.redis.zrem(`${jobKey(job)}:leases`, gone.lease.id);
  expect(await rig.visit(job)).toMatchObject({ wasRepaired: true });
  expect(await rig.visit(job)).toMatchObject({ wasRepaired: false });
  expect(await rig.status(job)).toMatchObject({ running: 2, interruptions: 3, failedAttempts: 0, losses: 0 });
  expect(await rig.ledger.workers.held(healthy.lease)).toHaveLength(2);
  expect((await rig.claim(job, 5)).claimed).toMatchObject([0, 1, 2].map((index) => ({ index, attempt: 2 })));
});

test('a cancelled job whose count of attempts is too high still ends', async () => {
  const job = await rig.submit();
  await rig.redis.hincrby(jobKey(job), 'running', 1);
  expect(await rig.control(job, 'cancel')).toMatchObject({ state: 'stopping' });
  await rig.visit(job);
  expect(await rig.status(job)).toMatchObject({ state: 'cancelled', running: 0 });
});

test('a large job is repaired over several visits', async () => {
  const job = await rig.submit({ completions: 3000, width: 250, retryBudget: 9000, backoff: '1h' });
  while (
    await rig.work(job, ({ index }) => (index % 3 ? fail(index % 3 === 1 ? 'retry' : 'fail-unit') : succeed()), 250)
  );
  await rig.redis.zrem(`${jobKey(job)}:waiting`, 1, 2998);
  await rig.redis.zadd(`${jobKey(job)}:failed`, 1, 0);
  let visits = 0;
  while ((await rig.visit(job)).wasRepaired && visits < 50) visits++;
  expect(visits).toSatisfy((count: number) => count > 1 && count < 50);
  expect(await rig.status(job)).toMatchObject({ succeeded: 1000, failedUnits: 1000, interruptions: 2 });
  expect((await rig.claim(job, 250)).claimed.map(({ index }) => index)).toEqual([1, 2998]);
});

test('a cancel that was cut short takes effect when it is repeated', async () => {
  for (let cut = 0, wasCut = true; wasCut; cut++) {
    const job = await rig.submit();
    wasCut = await runCut('control', job, ['cancel', 'cancel once', '', '', 0], cut);
    expect(await controlJob(rig.ledger, job, { action: 'cancel', request: 'once' })).toMatchObject({
      state: 'cancelled',
    });
  }
});

const stuck = { cause: 'error', message: expect.stringContaining('WRONGTYPE') };

test('an error that stops the sweep shows in the status until it has passed, and fails no visit', async () => {
  const job = await rig.submit({ completions: 2, width: 1, backoff: '1h' });
  await rig.work(job, () => fail());
  await rig.redis.set(`${jobKey(job)}:waiting`, 'not a sorted set');
  expect((await rig.visit(job)).error).toContain('WRONGTYPE');
  expect((await rig.status(job)).waiting).toEqual(stuck);

  await rig.redis.del(`${jobKey(job)}:waiting`);
  await rig.redis.hincrby(jobKey(job), 'scriptErrorAt', -10_000);
  await rig.visit(job);
  expect((await rig.status(job)).waiting.cause).toBe('no_worker');
  while (await rig.work(job));
  expect(await rig.status(job)).toMatchObject({ state: 'finished', succeeded: 2 });
});

test("an error that stops a worker's report shows in the status, and the report lands once it has passed", async () => {
  const job = await rig.submit();
  await rig.redis.set(`${jobKey(job)}:results`, 'not a hash');
  const working = rig.work(job, () => succeed('42'));
  await until(async () => (await rig.status(job)).waiting?.cause === 'error');
  expect(await rig.status(job)).toMatchObject({ waiting: stuck, succeeded: 0 });
  await rig.redis.del(`${jobKey(job)}:results`);
  await working;
  expect(await rig.status(job)).toMatchObject({ state: 'finished', waiting: null });
  expect(await rig.ledger.queries.unit(job, 0)).toMatchObject({ result: 42 });
});
