// What an earlier version stored must open whole. A fixture is never rewritten: a new format gets a new one.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Spotbatch } from '@spotbatch/sdk';
import { startRedis, tempDir, until } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { System } from '../src/system.ts';
import { loadSnapshot } from './formats/snapshot.js';

const FOLDER = join(import.meta.dirname, 'formats');
const TASKS = join(FOLDER, 'tasks.js');

async function emptySystem() {
  const [server, store] = [await startRedis(), tempDir('store')];
  const redis = new Redis(server.url);
  const system = new System({ SPOTBATCH_REDIS_URL: server.url, SPOTBATCH_CHECKPOINTS: pathToFileURL(store).href });
  onTestFinished(async () => {
    redis.disconnect();
    await Promise.all([system.stop(), server.kill()]);
  });
  return { system, redis, store };
}

async function open(name: string) {
  const fixture = JSON.parse(readFileSync(join(FOLDER, name), 'utf8'));
  const { system, redis, store } = await emptySystem();
  await loadSnapshot(fixture, redis, store);
  const { url } = await system.coordinator();
  return { ...fixture, system, redis, url, client: new Spotbatch({ url, token: fixture.token }) };
}

async function resultsOf(client: Spotbatch, id: string) {
  expect(await client.wait(id)).toMatchObject({ state: 'finished' });
  const results = [];
  for await (const { result } of client.results(id)) results.push(result);
  return results;
}

const FIXTURES = readdirSync(FOLDER).filter((name) => name.endsWith('.json'));

test.for(FIXTURES)('%s opens, and its work goes on', async (name) => {
  const { system, client, said } = await open(name);

  expect({
    jobs: (await client.list({ limit: 100 })).items,
    finished: await client.get('finished'),
    failed: await client.get('failed'),
    failedUnit: await client.unit('failed', 1),
    triggers: (await client.schedules.triggers('ticks')).items,
    gaps: (await client.schedules.gaps('ticks')).items,
  }).toMatchObject(said);
  await expect(client.submit({ task: 'shout', exclusive: 'the-books' })).rejects.toMatchObject({
    code: 'exclusive_held',
  });

  await system.worker(TASKS, 8);
  await client.retry('failed');
  for (const id of ['finished', 'failed', 'running', 'pending']) {
    expect(await client.wait(id)).toMatchObject({
      state: 'finished',
      succeeded: 3,
      losses: id === 'running' ? 1 : 0,
    });
    expect(await resultsOf(client, id)).toEqual(['A', 'ZOË', 'C']);
  }
  await client.wait('training');
  expect((await client.unit('training', 0)).result).toEqual({
    step: 7,
    weights: [0.5, -2],
    seen: [['é', 1]],
    big: '1180591620717411303424',
    since: '1970-01-01T00:00:00.000Z',
    note: 'kept',
  });
});

const sweepOf = (...rates: number[]) => ({ task: 'tune', items: rates.map((rate) => ({ rate })), width: 4 });
const restoredRates = (results) => results.map(({ restored }) => restored?.rate);

// The first fixture has no checkpoints of a job with items.
test.for(FIXTURES.filter((name) => name !== 'format-1.json'))(
  '%s keeps its keys and checkpoints, its tokens and its schedule',
  async (name) => {
    const { system, client, url, revokedToken, run } = await open(name);
    await expect(new Spotbatch({ url, token: revokedToken }).list()).rejects.toMatchObject({ code: 'unauthorized' });
    // Submitted while the old job has only the checkpoints that the fixture holds.
    await client.pause('sweep');
    await client.submit({ ...sweepOf(5, 0.01, 0.1, 0.1), id: 'reordered', resumeFrom: 'sweep' });
    await Promise.all([system.worker(TASKS, 8), system.scheduler()]);
    expect(restoredRates(await resultsOf(client, 'reordered'))).toEqual([undefined, 0.01, 0.1, 0.1]);

    await client.resume('sweep');
    const sweep = await resultsOf(client, 'sweep');
    const saved = [...sweep.slice(0, 3), ...(await resultsOf(client, run))];
    expect(saved.map(({ restored }) => restored)).toEqual(saved.map(({ rate, key }) => ({ rate, key })));
    expect(sweep[3].key).toMatch(name.startsWith('format-1') ? /^books\/sweep\/3$/ : /^books\/sweep\/\w{32}-0$/);
    expect(restoredRates(await resultsOf(client, 'resuming'))).toEqual([0.1, 0.01, 0.1, 0.001]);
    const again = { ...sweepOf(0.1, 0.01, 0.1, 0.001), id: 'sweep', width: 3, retention: '3650d' };
    expect(await client.submit(again)).toMatchObject({ state: 'finished' });

    const next = await until(() => client.schedules.run('yearly'));
    expect(await resultsOf(client, next.id)).toMatchObject([{ key: expect.stringMatching(/\/\w{32}-0$/) }]);
  },
);

test('checkpoints of format 1 whose items Redis has lost are resumed only if positions are asked for', async () => {
  const { system, client, redis } = await open('format-1-items.json');
  await client.cancel('resuming');
  await redis.del(await redis.keys('sb:job:{books/sweep}*'));
  await system.worker(TASKS, 8);
  const spec = { ...sweepOf(0.1, 0.01), resumeFrom: 'sweep' };
  expect(await client.wait(await client.submit(spec))).toMatchObject({
    state: 'failed',
    succeeded: 0,
    errors: Array(2).fill({ error: { message: expect.stringMatching(/do not name their items.*resumeBy: position/) } }),
  });
  const { id } = await client.submit({ ...spec, resumeBy: 'position' });
  expect(restoredRates(await resultsOf(client, id))).toEqual([0.1, 0.01]);
});

test('format 1 is not upgraded while one of its workers reports, nor by doctor', async () => {
  const { system, redis } = await emptySystem();
  await redis.set('sb:format', 1);
  await redis.zadd('sb:{workers}:seen', Date.now() + 600_000, 'old');
  const { code, stderr } = await system.command(['coordinator', '--port', '0']);
  expect([code > 0, stderr, await redis.get('sb:format')]).toEqual([
    true,
    expect.stringMatching(/1 worker.*Stop/),
    '1',
  ]);
  await redis.del('sb:{workers}:seen');
  const { stdout } = await system.command(['doctor']);
  expect([stdout, await redis.get('sb:format')]).toEqual([expect.stringMatching(/(Redis|Valkey) \d/), '1']);
  await system.coordinator();
  expect(await redis.get('sb:format')).toBe('2');
});

test('every service refuses the state of a newer format, and leaves it alone', async () => {
  const { system, redis } = await emptySystem();
  await redis.set('sb:format', 999);
  for (const args of [['coordinator', '--port', '0'], ['scheduler'], ['worker', TASKS]]) {
    const { code, stderr } = await system.command(args);
    expect([code > 0, stderr]).toEqual([true, expect.stringMatching(/format 999.*Upgrade spotbatch/)]);
  }
  expect(await redis.keys('*')).toEqual(['sb:format']);
});
