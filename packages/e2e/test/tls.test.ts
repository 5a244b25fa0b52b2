import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { pathToFileURL } from 'node:url';
import { ask, freePort, startRedis, tempDir, until } from '@spotbatch/testbed';
import { generate } from 'selfsigned';
import { expect, test } from 'vitest';
import { System } from '../src/system.ts';
import { TestJob } from './rig/job.ts';
import { TASKS } from './rig/rig.ts';
import { startReceiver } from './rig/teams.ts';

/** The rules are those of the manual, so that it cannot fall behind. */
const MANUAL = readFileSync(new URL('../../../docs/teams.md', import.meta.url), 'utf8');
const ACL = /^ACL SETUSER spotbatch on >PASSWORD (.*)$/m.exec(MANUAL)[1].split(' ');

async function writeCertificate(dir = tempDir('tls')) {
  const extensions = [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }];
  const pems = await generate([{ name: 'commonName', value: 'test' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions,
  });
  const files = { dir, cert: join(dir, 'cert.pem'), key: join(dir, 'key.pem') };
  writeFileSync(files.key, pems.private);
  writeFileSync(files.cert, pems.cert);
  return files;
}

function systemFor({ onTestFinished, onTestFailed }, settings) {
  const system = new System(settings);
  Object.assign(system.env, {
    RECORDS: system.dir,
    SPOTBATCH_CHECKPOINTS: pathToFileURL(join(system.dir, 'saves')).href,
  });
  onTestFailed(() => console.error(system.logs()));
  onTestFinished(() => system.stop());
  return system;
}

test("all services work over TLS as a Redis user with the manual's rules, and trust no stranger", async (context) => {
  const [{ cert, key }, port] = [await writeCertificate(), await freePort()];
  const args = ['--tls-port', String(port), '--tls-cert-file', cert, '--tls-key-file', key, '--tls-auth-clients', 'no'];
  const redis = await startRedis({ args });
  // With a replica, writes also wait for it.
  const replica = await startRedis({ replicaOf: redis });
  context.onTestFinished(() => Promise.all([redis.kill(), replica.kill()]));
  await until(async () => (await ask(redis, 'INFO', 'replication')).includes('state=online'));
  await ask(redis, 'ACL', 'SETUSER', 'spotbatch', 'on', '>p@ss', ...ACL);
  const url = `rediss://spotbatch:p%40ss@127.0.0.1:${port}`;
  const system = systemFor(context, { SPOTBATCH_REDIS_URL: url, NODE_EXTRA_CA_CERTS: cert });
  system.env.SPOTBATCH_ADMIN_TOKEN = system.token;
  const strangers = [{ NODE_EXTRA_CA_CERTS: undefined }, { SPOTBATCH_REDIS_URL: url.replace('p%40ss', 'guess') }].map(
    (env) => system.command(['coordinator', '--port', '0'], { env }),
  );

  const [{ client }] = await Promise.all([system.coordinator(), system.worker(TASKS, 4), system.scheduler()]);
  const receiver = await startReceiver(context);
  await client.webhooks.set('all', { url: receiver.url, team: 'default' });
  await client.teams.set('default', { maxWidth: 10 });
  await client.teams.createToken('default', { name: 'ci', role: 'viewer' });
  const [saving, failing] = [new TestJob({ system }, 'saving'), new TestJob({ system }, 'failing', { '*': 'refuse' })];
  await client.submit({
    id: saving.id,
    task: 'savesOften',
    items: [1, 2],
    width: 2,
    params: { steps: 1e6, stepMs: 50 },
  });
  await client.submit({ id: failing.id, task: 'exclusive', retention: '1s' });
  await client.schedules.apply({ name: 'tick', every: '1s', job: { task: 'idle' } });
  await receiver.got('job.failed');
  await until(async () => (await client.checkpoints.ofUnit(saving.id, 0)).length > 1);
  await client.cancel(saving.id);
  await receiver.got('job.cancelled');
  await until(async () => (await client.schedules.triggers('tick')).items.length > 1);
  await until(async () => (await client.list({ search: 'failing' })).items.length === 0);
  expect(await (await fetch(`${client.url}/metrics`)).text()).toMatch(
    /spotbatch_jobs_ended_total\{.*spotbatch_jobs\{|spotbatch_jobs\{.*spotbatch_jobs_ended_total\{/s,
  );
  const denied = JSON.stringify(await ask(redis, 'ACL', 'LOG', 100));
  expect(denied.match(/"reason","(command|key|channel)".*?"object","[^"]*"/g)).toBeNull();

  const [untrusting, guessing] = await Promise.all(strangers);
  expect(untrusting).toMatchObject({ code: 3, stderr: expect.stringMatching(/self.signed certificate/) });
  expect(guessing).toMatchObject({ code: 3, stderr: expect.stringContaining('WRONGPASS') });
  expect(system.logs()).not.toMatch(/p@ss|p%40ss|guess/);
});

test('the API is served over HTTPS, takes up a renewed certificate, and names a wrong one', async (context) => {
  const redis = await startRedis();
  context.onTestFinished(() => redis.kill());
  const { dir, cert, key } = await writeCertificate();
  const system = systemFor(context, {
    SPOTBATCH_REDIS_URL: redis.url,
    SPOTBATCH_TLS_CERT: cert,
    SPOTBATCH_TLS_KEY: key,
  });
  const { url } = await system.coordinator();
  expect(url).toMatch(/^https:/);
  const whoami = (env) => system.command(['whoami'], { env });
  expect(await whoami({ NODE_EXTRA_CA_CERTS: cert })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/operator/),
  });
  expect(await whoami({})).toMatchObject({ code: 3, stderr: expect.stringMatching(/self.signed certificate/) });

  await writeCertificate(dir);
  await until(
    async () => {
      const socket = connect({ host: '127.0.0.1', port: Number(new URL(url).port), ca: readFileSync(cert) });
      await once(socket, 'secureConnect');
      return socket.destroy();
    },
    { intervalMs: 200 },
  );

  const wrongKeys = [(await writeCertificate()).key, readFileSync(key, 'utf8'), undefined];
  for (const SPOTBATCH_TLS_KEY of wrongKeys) {
    const { code, stderr } = await system.command(['coordinator', '--port', '0'], { env: { SPOTBATCH_TLS_KEY } });
    expect([code, stderr]).toEqual([2, expect.stringContaining('--tls-key')]);
    expect(stderr).not.toContain('PRIVATE');
  }
});
