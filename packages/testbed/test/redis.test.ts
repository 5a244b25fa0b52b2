import { expect, test } from 'vitest';
import { startRedis, until } from '../src/index.ts';
import { connect } from './connect.ts';

test('an append-only Redis keeps its data across a crash, and feeds a replica', async () => {
  const master = await startRedis({ appendOnly: true, password: 'p@ss word' });
  await connect(master.url).set('key', 'value');
  const firstPid = master.pid;
  await master.restart();
  expect(master.pid).not.toBe(firstPid);

  const replica = await startRedis({ replicaOf: master, password: 'p@ss word' });
  const client = connect(replica.url);
  expect(await until(() => client.get('key'))).toBe('value');
  await expect(client.set('key', 'other')).rejects.toThrow('READONLY');
  await Promise.all([master.stop(), replica.stop()]);
});

test('a Redis that cannot start says why', async () => {
  await expect(startRedis({ args: ['--no-such-option', '1'] })).rejects.toThrow('no-such-option');
});
