// These mostly wait, so they run side by side, each with servers of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { processState, startRedis, until } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { describe, expect, test } from 'vitest';
import { indexesOf, range } from './rig/job.ts';
import { ownRig } from './rig/rig.ts';
import { startWorker, submit } from './rig/runners.ts';

const statusOf = async (rig, path: string) => (await fetch(`${rig.coordinator.url}${path}`)).status;
const turnsReady = (rig, isReady: boolean) =>
  until(async () => (await statusOf(rig, '/readyz')) === (isReady ? 200 : 503));

describe.concurrent('through an outage', { timeout: 120_000 }, () => {
  test("with default settings a killed worker's units run elsewhere within 15 s, uncharged", async (context) => {
    const rig = await ownRig(context);
    const victim = await rig.worker(3);
    const job = await rig.submit({ task: 'plain', completions: 3, width: 3 });
    await job.started(3);
    const replacement = await rig.worker(3);
    const killedAt = Date.now();
    await victim.kill();

    const again = (await job.started(6)).slice(3);
    expect(again).toMatchObject(Array(3).fill({ pid: replacement.pid, attempt: 2 }));
    expect(again.at(-1).at - killedAt).toBeLessThan(15_000);
    await job.finishes({ succeeded: 3, losses: 3 });
  });

  test('Redis is away for 30 s: work done meanwhile counts, and the rest resumes unaided', async (context) => {
    const rig = await ownRig(context, { appendOnly: true });
    await rig.worker(2);
    const job = await rig.submit({ task: 'plain', completions: 6, width: 2 });
    await job.started(2);
    await rig.redis.kill();
    const outage = sleep(30_000);

    job.order({ 0: 'succeed' });
    await turnsReady(rig, false);
    expect(await statusOf(rig, '/healthz')).toBe(200);
    const refusal = await fetch(`${rig.coordinator.url}/v1/jobs/${job.id}`, {
      headers: { authorization: `Bearer ${rig.system.token}` },
    });
    expect([refusal.status, (await refusal.json()).error.code]).toEqual([503, 'unavailable']);
    await outage;

    await rig.redis.restart();
    await turnsReady(rig, true);
    await job.finishes({ succeeded: 6, losses: 0, interruptions: 0 });
    expect(indexesOf(job.starts)).toEqual(range(6));
  });

  test('Redis is away for 60 s: attempts that never save stand still, and go on where they were', async (context) => {
    const rig = await ownRig(context, { appendOnly: true });
    await startWorker(rig, 4, {}, context.onTestFinished);
    // The attempts' timeouts would pass during the outage, if that time counted.
    const jobs = await Promise.all(['waitLong', 'program'].map((task) => submit(rig, { task, attemptTimeout: '50s' })));
    const [[{ runner }]] = await Promise.all(jobs.map((job) => job.started()));
    await rig.redis.kill();
    await Promise.all([sleep(60_000), until(() => processState(runner) === 'T')]);

    await rig.redis.restart();
    await until(() => processState(runner) !== 'T');
    for (const job of jobs) {
      job.release();
      expect(await job.ended()).toMatchObject({ state: 'finished', failedAttempts: 0, interruptions: 0, losses: 0 });
      expect(job.starts()).toHaveLength(1);
    }
  });

  test('a failover leaves every connection on a read-only replica: work resumes unaided', async (context) => {
    const rig = await ownRig(context, { layout: 'single' });
    const { proxy, env } = await rig.proxy();
    await rig.coordinator.kill();
    await Promise.all([rig.startCoordinator({ env }), rig.worker(2, { env })]);
    const job = await rig.submit({ task: 'plain', completions: 6, width: 2 });
    await job.started(2);

    const replacement = await startRedis({ replicaOf: rig.redis.servers[0] });
    const admin = new Redis(replacement.url);
    context.onTestFinished(() => Promise.resolve(admin.disconnect()).then(replacement.kill));
    await until(async () => (await admin.info('replication')).includes('master_link_status:up'));
    await rig.onMasters('FAILOVER');
    await until(async () => (await admin.info('replication')).includes('role:master'));
    job.order({ '*': 'succeed' });
    await turnsReady(rig, false);

    // As when a name in DNS moves: new connections reach the new master, and nothing closes the old ones.
    proxy.retarget(replacement.url);
    await turnsReady(rig, true);
    await job.finishes({ succeeded: 6 });
    await rig.roundTrip();
  });
});
