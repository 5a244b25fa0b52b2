import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { ask, freePort, s3Available, startDeployment, startRedis, startS3, until } from '@spotbatch/testbed';
import { describe, expect, onTestFinished, test } from 'vitest';
import { System } from '../src/system.ts';

function systemWith(env) {
  const system = new System(env);
  onTestFinished(() => system.stop());
  writeFileSync(join(system.dir, 'tasks.js'), 'export default { async resize() {} }');
  return system;
}

async function redisWith(options) {
  const redis = await startRedis({ appendOnly: true, ...options });
  onTestFinished(() => redis.kill());
  return redis;
}

/** The doctor's findings as lines of `STATE CHECK: MESSAGE`. */
async function doctor(system, env = {}) {
  const { code, stdout, stderr } = await system.command(['doctor', '--json'], { env });
  expect(stderr).toBe('');
  const { ok, findings } = JSON.parse(stdout);
  expect([ok, code]).toEqual(findings.some(({ state }) => state === 'failed') ? [false, 1] : [true, 0]);
  return findings.map(({ state, check, message }) => `${state} ${check}: ${message}`).join('\n');
}

const alone = (env) => doctor(systemWith({ SPOTBATCH_TOKEN: undefined, ...env }));

test("a folder's dev needs no settings, and with nothing to check it says what to set", async () => {
  const system = systemWith({ SPOTBATCH_TOKEN: undefined });
  expect(await system.command(['doctor'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/nothing to check/),
  });

  const dev = system.launch(['dev', 'tasks.js', '--port', '0']);
  await dev.printed(/is ready at/);
  const { code, stdout } = await system.command(['doctor']);
  await dev.stop();
  expect(code).toBe(0);
  expect(stdout.match(/^\w+ +\w+/gm).map((line) => line.replace(/ +/, ' '))).toEqual(
    ['redis', 'store', 'coordinator', 'token', 'workers', 'schedules'].map((check) => `ok ${check}`),
  );
});

test('names what a deployment lacks, until it has it', async () => {
  const redis = await redisWith();
  const system = systemWith({ SPOTBATCH_REDIS_URL: redis.url });
  const nowhere = { SPOTBATCH_URL: `http://127.0.0.1:${await freePort()}` };
  const { client } = await system.coordinator();
  await client.schedules.apply({ name: 'often', every: '1s', job: { task: 'resize' } });

  expect(await doctor(system, nowhere)).toMatch(/failed coordinator: Cannot reach .*Check that it runs.*$/);
  expect(await doctor(system, { SPOTBATCH_TOKEN: 'wrong' })).toMatch(
    /ok coordinator.*\nfailed token.*SPOTBATCH_TOKEN.$/,
  );
  expect(await doctor(system, { SPOTBATCH_TOKEN: undefined })).toMatch(/failed .*Set SPOTBATCH_TOKEN/);
  expect(await doctor(system)).toMatch(/warning workers: No worker is live. Start `spotbatch worker/);

  await client.submit({ task: 'resize' });
  await until(async () => (await client.schedules.get('often')).overdueMs > 10_000, { intervalMs: 250 });
  const lacking = await doctor(system);
  expect(lacking).toMatch(/failed workers: Jobs wait for a worker that has resize/);
  expect(lacking).toMatch(/failed schedules: Overdue by up to .*: often. Start `spotbatch scheduler`/);

  system.launch(['scheduler']);
  await system.worker('tasks.js', 3);
  await until(async () => (await client.schedules.get('often')).overdueMs < 5000);
  const whole = await doctor(system);
  expect(whole).toMatch(/ok workers: 1 working, with \d of 3 places busy. Tasks: resize/);
  expect(whole).not.toMatch(/^(failed|warning)/m);

  await redis.kill();
  expect(await doctor(system)).toMatch(/failed redis: Cannot reach.*failed coordinator: .*not ready .*redis/s);
}, 120_000);

describe('Redis', () => {
  test.for([
    ['--appendonly no', /warning redis: .*Set appendonly yes/],
    ['--maxmemory-policy allkeys-lru', /warning redis: .*Set maxmemory-policy noeviction/],
    ['--maxmemory-policy allkeys-lru --maxmemory 50mb', /failed redis: .*may evict keys/],
    ['--user default on nopass ~* &* +@all -@scripting', /failed redis: Cannot run scripts .*docs\/teams.md/],
    ['--user default on nopass ~* resetchannels +@all', /failed redis: Cannot publish .*docs\/teams.md/],
  ])('with %s', async ([args, finding]) => {
    const redis = await redisWith({ args: args.split(' ') });
    expect(await alone({ SPOTBATCH_REDIS_URL: redis.url })).toMatch(finding);
  });

  test('nearly full', async () => {
    const redis = await redisWith({ args: ['--maxmemory', '100mb', '--appendonly', 'no'] });
    await ask(redis, 'SETRANGE', 'filler', 85 * 2 ** 20, 'x');
    expect(await alone({ SPOTBATCH_REDIS_URL: redis.url })).toMatch(/warning redis: .* uses \d\d% .*Raise maxmemory/);
  });

  test('with two replicas, and no rule that it needs one', async () => {
    const master = await redisWith();
    await Promise.all([redisWith({ replicaOf: master }), redisWith({ replicaOf: master })]);
    await until(async () => (await ask(master, 'INFO', 'replication')).match(/state=online/g).length === 2);
    expect(await alone({ SPOTBATCH_REDIS_URL: master.url })).toMatch(/2 replicas.*Set min-replicas-to-write 1/s);
    await ask(master, 'CONFIG', 'SET', 'min-replicas-to-write', 1);
    expect(await alone({ SPOTBATCH_REDIS_URL: master.url })).not.toMatch(/warning|failed/);
  });

  test.for(['sentinel', 'cluster'])('as a %s', async (layout) => {
    const deployment = await startDeployment({ layout });
    onTestFinished(() => deployment.stop());
    const findings = await alone({ SPOTBATCH_REDIS_URL: deployment.url });
    expect(findings).not.toContain('failed');
    expect(findings.match(/ at 127\.0\.0\.1:\d+,/g)).toHaveLength(layout === 'cluster' ? 3 : 1);
  });

  test('with a wrong password, which is not shown', async () => {
    const { port } = await redisWith({ password: 'right' });
    const findings = await alone({ SPOTBATCH_REDIS_URL: `redis://:hunter2@127.0.0.1:${port}` });
    expect(findings).toMatch(/failed redis: .*WRONGPASS.*SPOTBATCH_REDIS_URL/);
    expect(findings).not.toContain('hunter2');
  });
});

test.skipIf(!s3Available())('tries each use of the store, and names the permission that is missing', async () => {
  const s3 = await startS3();
  // Stands for a policy that leaves out s3:DeleteObject.
  const noDeletes = createServer((incoming, reply) => {
    if (incoming.url.includes('?delete')) return reply.writeHead(403).end('<Error><Code>AccessDenied</Code></Error>');
    const { method, headers, url } = incoming;
    const pass = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request(s3.endpoint + url, { method, headers }, pass));
  }).listen(await freePort(), '127.0.0.1');
  onTestFinished(() => Promise.all([noDeletes.close(), s3.stop()]));
  const env = { ...s3.env, SPOTBATCH_CHECKPOINTS: s3.url };

  expect(await alone(env)).toContain('allows: write, copy, read, list, list uploads, delete.');
  expect(await alone({ ...env, AWS_SECRET_ACCESS_KEY: 'wrong' })).toMatch(/failed store: .*Check AWS_ACCESS_KEY_ID/);
  expect(await alone({ ...env, SPOTBATCH_CHECKPOINTS: 'bucket' })).toMatch(/failed store: .*s3:\/\/bucket\/prefix/);
  expect(await alone({ ...env, AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${noDeletes.address().port}` })).toMatch(
    /list uploads.\nfailed store: .*Allow s3:DeleteObject/,
  );
});

test('it finds the oldest of many running jobs to have no worker', async () => {
  const system = systemWith({ SPOTBATCH_REDIS_URL: (await redisWith({ appendOnly: false })).url });
  const { client, url } = await system.coordinator();
  await client.submit({ task: 'oldest' });
  await client.submitAll(Array.from({ length: 500 }, () => ({ task: 'newer' })));
  const { stdout } = await system.command(['doctor', '--json'], { env: { SPOTBATCH_URL: url } });
  expect(stdout).toContain('Jobs wait for a worker that has newer, oldest.');
});
