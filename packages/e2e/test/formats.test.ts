// What an earlier version stored must open whole. A fixture is never rewritten: a new format gets a new one.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Spotbatch } from '@spotbatch/sdk';
import { startRedis, tempDir } from '@spotbatch/testbed';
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

test.for(readdirSync(FOLDER).filter((name) => name.endsWith('.json')))(
  '%s opens, and its work goes on',
  async (name) => {
    const { token, said, ...snapshot } = JSON.parse(readFileSync(join(FOLDER, name), 'utf8'));
    const { system, redis, store } = await emptySystem();
    await loadSnapshot(snapshot, redis, store);
    const client = new Spotbatch({ url: (await system.coordinator()).url, token });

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
      const results = [];
      for await (const { result } of client.results(id)) results.push(result);
      expect(results).toEqual(['A', 'ZOË', 'C']);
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
  },
);

test('every service refuses the state of a newer format, and leaves it alone', async () => {
  const { system, redis } = await emptySystem();
  await redis.set('sb:format', 999);
  for (const args of [['coordinator', '--port', '0'], ['scheduler'], ['worker', TASKS]]) {
    const { code, stderr } = await system.command(args);
    expect([code > 0, stderr]).toEqual([true, expect.stringMatching(/format 999.*Upgrade spotbatch/)]);
  }
  expect(await redis.keys('*')).toEqual(['sb:format']);
});
