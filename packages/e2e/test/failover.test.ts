// These mostly wait, so they run side by side, each with servers of its own.
import { ask, startProxy, startRedis, until } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { describe, expect, test } from 'vitest';
import { indexesOf, peakOf, range } from './rig/job.ts';
import { ownRig } from './rig/rig.ts';

const keyOf = (job) => `sb:job:{default/${job.id}}`;

async function masterOf(rig, job) {
  const masters = await rig.redis.masters();
  const holds = await Promise.all(masters.map((master) => ask(master, 'EXISTS', keyOf(job)).catch(() => 0)));
  return masters[holds.indexOf(1)];
}

/** A master whose replica can be made to lag, and services that can be sent on to that replica. */
async function withLaggingReplica(context) {
  const rig = await ownRig(context, { layout: 'single' });
  const stream = await startProxy(rig.redis.url);
  const replica = await startRedis({ replicaOf: stream });
  context.onTestFinished(() => Promise.all([stream.stop(), replica.kill()]));
  await until(async () => (await rig.onMasters('INFO', 'replication'))[0].includes('state=online'));
  const { proxy, env } = await rig.proxy();
  await rig.coordinator.kill();
  const [worker] = await Promise.all([rig.worker(4, { env }), rig.startCoordinator({ env })]);
  return {
    rig,
    replaceWorker: () => worker.kill().then(() => rig.worker(4, { env })),
    async lag() {
      const offset = (info) => Number(/master_repl_offset:(\d+)/.exec(info)[1]);
      const written = offset((await rig.onMasters('INFO', 'replication'))[0]);
      await until(async () => offset(await ask(replica, 'INFO', 'replication')) >= written);
      stream.blackHole();
    },
    async promote() {
      await ask(replica, 'REPLICAOF', 'NO', 'ONE');
      proxy.retarget(replica.url);
      await rig.redis.kill();
    },
  };
}

describe.concurrent('past one Redis', { timeout: 120_000 }, () => {
  test.for(['sentinel', 'cluster'])("a job outlives its master's crash: %s", async (layout, context) => {
    const rig = await ownRig(context, { layout, replicas: 1 });
    await rig.worker(4);
    const job = await rig.submit(
      { task: 'plain', completions: 200, width: 4, params: { workMs: 20 } },
      { '*': 'succeed' },
    );
    await job.started(20);
    await (await masterOf(rig, job)).kill();

    await job.ends({ state: 'finished', succeeded: 200, failedAttempts: 0 });
    expect([...new Set(indexesOf(job.successes))]).toEqual(range(200));
    await rig.roundTrip();
  });

  test('a job keeps its count while the cluster moves its slot, key by key', async (context) => {
    const rig = await ownRig(context, { layout: 'cluster' });
    await rig.worker(4);
    const spec = { task: 'plain', items: range(300), width: 4, retryBudget: 100, params: { workMs: 10 } };
    const failOnce = Object.fromEntries(range(30).map((tenth) => [`${10 * tenth}.1`, 'fail']));
    const job = await rig.submit(spec, { ...failOnce, '*': 'succeed' });
    await job.started(20);

    const from = await masterOf(rig, job);
    const to = rig.redis.servers.find((server) => server !== from);
    const slot = await ask(from, 'CLUSTER', 'KEYSLOT', keyOf(job));
    const [fromId, toId] = await Promise.all([from, to].map((server) => ask(server, 'CLUSTER', 'MYID')));
    await ask(to, 'CLUSTER', 'SETSLOT', slot, 'IMPORTING', fromId);
    await ask(from, 'CLUSTER', 'SETSLOT', slot, 'MIGRATING', toId);
    const moveOne = async () => {
      const keys = await ask(from, 'CLUSTER', 'GETKEYSINSLOT', slot, 100);
      // The job's own key goes last, so that scripts which name only that would run on half of its keys.
      const key = keys.find((one) => one !== keyOf(job)) ?? keys[0];
      return !key || void (await ask(from, 'MIGRATE', '127.0.0.1', to.port, key, 0, 5000));
    };
    await until(moveOne, { intervalMs: 200 });
    for (const server of [to, from]) await ask(server, 'CLUSTER', 'SETSLOT', slot, 'NODE', toId);

    await job.ends({ state: 'finished', succeeded: 300, failedAttempts: 30, losses: 0 });
    expect(indexesOf(job.successes)).toEqual(range(300));
    expect(peakOf(job.records())).toBe(4);
  });

  test('what a lagging replica lacks is not acknowledged, and what was acknowledged survives', async (context) => {
    const { rig, lag, promote } = await withLaggingReplica(context);
    const [kept, cancelled] = [await rig.submit({ task: 'plain' }), await rig.submit({ task: 'nobody' })];
    await rig.client.cancel(cancelled.id);
    await lag();

    const post = (path, body) =>
      fetch(`${rig.coordinator.url}/v1/jobs${path}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${rig.system.token}`, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
    const answers = [
      await post('', { id: 'unconfirmed', task: 'nobody' }),
      await post(`/${kept.id}/width`, { width: 9 }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([503, 503]);
    await promote();

    await kept.finishes({ width: 1 });
    expect(await cancelled.status()).toMatchObject({ state: 'cancelled' });
    await expect(rig.client.get('unconfirmed')).rejects.toMatchObject({ code: 'not_found' });
  });

  test('attempts that a promoted replica never heard of are stopped, and their forerunners run again', async (context) => {
    const { rig, lag, promote } = await withLaggingReplica(context);
    const job = await rig.submit({ task: 'plain', completions: 4, width: 2 });
    await job.started(2);
    await lag();
    // The hot path does not wait for replicas.
    job.order({ '0.1': 'succeed' });
    expect((await job.started(3))[2]).toMatchObject({ index: 2 });
    await promote();

    await until(() => job.records('signal').length > 0 && job.starts.length > 3);
    expect(job.records('signal')).toMatchObject([{ index: 2 }]);
    expect(job.starts[3]).toMatchObject({ index: 0, attempt: 2 });
    await job.finishes({ succeeded: 4, interruptions: 1, losses: 0 });
    expect((await job.results()).map(({ result }) => result.attempt)).toEqual([2, 1, 1, 1]);
  });

  test('a job whose end was acted on, and then undone, is taken up again', async (context) => {
    const rig = await ownRig(context, { layout: 'single' });
    const redis = new Redis(rig.redis.url);
    context.onTestFinished(() => redis.disconnect());
    await rig.worker(1);
    const job = await rig.submit();
    await job.started(1);
    const keys = (await rig.keys(`${keyOf(job)}*`)).filter((key) => !key.includes(':lease:'));
    const whileRunning = await Promise.all(keys.map((key) => redis.dumpBuffer(key)));
    await job.finishes();
    await until(async () => (await rig.client.list({ state: 'finished' })).items.length === 1);

    const undo = redis.multi().del(await rig.keys(`${keyOf(job)}*`));
    for (const [at, key] of keys.entries()) undo.restore(key, 0, whileRunning[at]);
    await undo.exec();
    await job.finishes({ succeeded: 1, losses: 1 });
  });

  test('no checkpoint that a lagging replica refers to is pruned', async (context) => {
    const { rig, lag, promote, replaceWorker } = await withLaggingReplica(context);
    const job = await rig.submit({ task: 'savesOften', params: { steps: 400, stepMs: 25 } });
    await until(async () => (await rig.client.checkpoints.ofUnit(job.id, 0)).length > 0);
    await lag();
    const lagged = job.records('step').length;
    await until(() => job.records('step').length > lagged + 150);
    await replaceWorker();
    await promote();

    await job.ends({ state: 'finished', failedAttempts: 0, losses: 1 });
    const resumed = job.records('step').find(({ attempt }) => attempt === 2);
    expect(Number(resumed.order)).toBeGreaterThan(1);
  });
});
