import { startRedis } from '@spotbatch/testbed';
import { Queue } from 'bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { Connection } from '../src/redis/connection.ts';

test('a queue that shares the connection puts no limit on its listeners, past which Node would warn in the log', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.kill());
  const connection = await Connection.open({ url: redis.url, log: console });
  const queue = new Queue('task', { connection: connection.client });
  await queue.waitUntilReady();
  const limit = connection.client.getMaxListeners();
  await queue.close();
  connection.close();
  expect(limit || Number.POSITIVE_INFINITY).toBe(Number.POSITIVE_INFINITY);
});
