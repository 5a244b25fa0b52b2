import { existsSync } from 'node:fs';
import { freePort, s3Available, startProcess, startRedis, startS3, until } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';

const testbed = new URL('../dist/index.js', import.meta.url).href;
const runScript = (body: string) =>
  startProcess(process.execPath, ['--input-type=module', '-e', `import * as testbed from '${testbed}'; ${body}`]);

function connect(url: string) {
  const client = new Redis(url).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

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

test.skipIf(!s3Available())('the S3 server answers, and demands a signature', async () => {
  const s3 = await startS3();
  onTestFinished(() => s3.stop());
  expect((await fetch(`${s3.endpoint}/${s3.bucket}`)).status).toBe(403);
});

test('servers and folders go when the process that made them is killed', async () => {
  const owner = runScript('console.log((await testbed.startRedis()).url, testbed.tempDir())');
  const [, url, dir] = await owner.printed(/(\S+) (\S+)\n/);
  const client = connect(url);
  expect(await client.ping()).toBe('PONG');
  expect(existsSync(dir)).toBe(true);
  await owner.kill();
  await until(() => client.status !== 'ready' && !existsSync(dir));
});

test('two processes are never given the same port', async () => {
  const mine = await Promise.all(Array.from({ length: 200 }, freePort));
  const other = runScript('console.log(String(await Promise.all(Array.from({ length: 200 }, testbed.freePort))))');
  await other.exited;
  expect(new Set([...mine, ...other.stdout.split(',').map(Number)]).size).toBe(400);
});

test('until names what it waited for, and the last error', async () => {
  const cause = new Error('not yet');
  const waiting = until(() => Promise.reject(cause), { timeoutMs: 1, what: 'rain' });
  await expect(waiting).rejects.toMatchObject({ message: expect.stringContaining('rain'), cause });
});
