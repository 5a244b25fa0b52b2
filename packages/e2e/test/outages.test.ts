// These mostly wait, so they run side by side, each with servers of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis, until } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { describe, expect, test } from 'vitest';
import { indexesOf, range } from './rig/job.ts';
import { ownRig } from './rig/rig.ts';

const statusOf = async (rig, path: string) => (await fetch(`${rig.coordinator.url}${path}`)).status;
const turnsReady = (rig, isReady: boolean) =>
  until(async () => (await statusOf(rig, '/readyz')) === (isReady ? 200 : 503));

/**
 * How many attempts came before these, which are their units' last. Not all of them ran: a claim that Redis answers
 * before the worker knows its lease to be renewed is handed back unstarted.
 */
const attemptsBefore = (records) => records.reduce((sum, { attempt }) => sum + attempt - 1, 0);

describe.concurrent('through an outage', { timeout: 120_000 }, () => {
  test("with default settings a killed worker's units run elsewhere within 15 s, uncharged", async (context) => {
    const rig = await ownRig(context);
    const victim = await rig.worker(3);
    const job = await rig.submit({ task: 'plain', completions: 3, width: 3 });
    await job.started(3);
    const heir = await rig.worker(3);
    const killedAt = Date.now();
    await victim.kill();

    const again = (await job.started(6)).slice(3);
    expect(again).toMatchObject(Array(3).fill({ pid: heir.pid, attempt: 2 }));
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
    expect(job.records('signal')).toMatchObject([{ index: 1 }]);

    await rig.redis.restart();
    await turnsReady(rig, true);
    const { interruptions } = await job.finishes({ succeeded: 6, losses: 0 });
    expect(indexesOf(job.starts)).toEqual([0, 1, 1, 2, 3, 4, 5]);
    expect(indexesOf(job.successes)).toEqual(range(6));
    expect(interruptions).toBe(attemptsBefore(job.successes));
    expect(interruptions).toBeLessThan(50);
  });

  test('Redis is away for 60 s: a task with boundaries redoes no step, and resumes within 5 s', async (context) => {
    const rig = await ownRig(context, { appendOnly: true });
    await rig.worker(3);
    const job = await rig.submit({ task: 'steps', completions: 3, width: 3, params: { steps: 240, stepMs: 50 } });
    await until(() => job.records('step').length > 30);
    await rig.redis.kill();
    await sleep(60_000);

    const before = job.records('step').length;
    await rig.redis.restart();
    await rig.redis.whole();
    const backAt = Date.now();
    const { interruptions } = await job.ends({ state: 'finished', failedAttempts: 0, losses: 0 });
    expect(interruptions).toBe(attemptsBefore(job.records('step', '240')));
    expect(interruptions).toBeLessThan(50);
    for (const index of range(3)) {
      const own = (records) => records.filter((record) => record.index === index);
      expect(own(job.records('step')).map(({ order }) => order - 1)).toEqual(range(240));
      expect(new Set(own(job.records('step')).map(({ attempt }) => attempt)).size).toBe(2);
      expect(own(job.records('step').slice(before))[0].at - backAt).toBeLessThan(5000);
    }
  });

  test('a failover leaves every connection on a read-only replica: work resumes unaided', async (context) => {
    const rig = await ownRig(context, { layout: 'single' });
    const { proxy, env } = await rig.proxy();
    await rig.coordinator.kill();
    await Promise.all([rig.startCoordinator({ env }), rig.worker(2, { env })]);
    const job = await rig.submit({ task: 'plain', completions: 6, width: 2 });
    await job.started(2);

    const heir = await startRedis({ replicaOf: rig.redis.servers[0] });
    const admin = new Redis(heir.url);
    context.onTestFinished(() => Promise.resolve(admin.disconnect()).then(heir.kill));
    await until(async () => (await admin.info('replication')).includes('master_link_status:up'));
    await rig.onMasters('FAILOVER');
    await until(async () => (await admin.info('replication')).includes('role:master'));
    job.order({ '*': 'succeed' });
    await turnsReady(rig, false);

    // As when a name in DNS moves: new connections reach the new master, and nothing closes the old ones.
    proxy.retarget(heir.url);
    await turnsReady(rig, true);
    await job.finishes({ succeeded: 6 });
    await rig.roundTrip();
  });
});
