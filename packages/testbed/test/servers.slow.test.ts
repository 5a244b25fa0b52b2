import { existsSync } from 'node:fs';
import { freePort, s3Available, startProcess, startS3, until } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from './connect.ts';

const testbed = new URL('../dist/index.js', import.meta.url).href;
const runScript = (body: string) =>
  startProcess(process.execPath, ['--input-type=module', '-e', `import * as testbed from '${testbed}'; ${body}`]);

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
