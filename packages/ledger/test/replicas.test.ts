import { startProxy, startRedis, until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { Connection } from '../src/redis/connection.ts';

test('a durable write that is made during a handshake which fails goes through on the next connection', async (context) => {
  const server = await startRedis();
  const proxy = await startProxy(server.url);
  proxy.blackHole();
  const connection = new Connection({ url: proxy.url, log: { info() {}, warn() {} }, patient: true });
  context.onTestFinished(async () => {
    connection.close();
    await Promise.all([proxy.stop(), server.kill()]);
  });
  await until(() => connection.client.status === 'connect' && proxy.connections === 1);

  const written = connection.durably('key', () => connection.client.set('key', 'value'));
  proxy.cut();
  proxy.restore();
  expect(await written).toBe('OK');
}, 15_000);
