import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Spotbatch } from '@spotbatch/sdk';
import { freePort, startProxy, startRedis, until } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { range } from './rig/job.ts';
import { TASKS, useRig } from './rig/rig.ts';

const rig = useRig(4);

function submitFile(text: string, flags = [], options = {}) {
  writeFileSync(join(rig.system.dir, 'job.yaml'), text);
  return rig.system.command(['submit', 'job.yaml', ...flags], options);
}

test('the same id and spec, sent by many at once and again later, is one job', async () => {
  const job = rig.job();
  const spec = { id: job.id, task: 'shortLease', items: ['a', 'b', 'c'], width: 2 };
  const answers = await Promise.all(range(8).map(() => rig.client.submit(spec)));
  expect(new Set(answers.map(({ createdAt }) => createdAt)).size).toBe(1);
  await job.finishes();
  expect(await rig.client.submit(spec)).toMatchObject({ state: 'finished' });
  for (const change of [{ width: 3 }, { items: ['a', 'b', 'd'] }, { params: { other: 1 } }]) {
    await expect(rig.client.submit({ ...spec, ...change })).rejects.toMatchObject({ code: 'conflict' });
  }
  expect(job.starts).toHaveLength(3);
});

test('a submit whose answer is lost is sent again, and makes one job', async () => {
  const proxy = await startProxy(rig.coordinator.url);
  onTestFinished(proxy.stop);
  proxy.dropReplies();
  const submitting = new Spotbatch({ url: proxy.url, token: rig.system.token }).submit({ task: 'sent-twice' });
  await until(() => proxy.dropped);
  proxy.restore();
  const { id } = await submitting;
  expect((await rig.client.list({ task: 'sent-twice' })).items).toMatchObject([{ id }]);
});

/** Items so large that a few fill a chunk. `midway` runs once several chunks have gone. */
async function* bulkyItems(midway = () => {}) {
  for (const index of range(70)) {
    if (index === 65) await midway();
    yield `${index}`.padEnd(50_000, '.');
  }
}

test('a job does not start, or exist, until the last of its items has arrived', async () => {
  const job = rig.job({ '*': 'succeed' });
  const submit = (midway?) =>
    rig.client.submit({ id: job.id, task: 'shortLease', width: 4, items: bulkyItems(midway) });
  await submit(async () => {
    expect(await rig.keys(`*${job.id}*`)).not.toEqual([]);
    await rig.roundTrip();
    await expect(job.status()).rejects.toMatchObject({ code: 'not_found' });
    expect(job.starts).toEqual([]);
  });
  await job.finishes({ succeeded: 70 });
  expect((await job.results()).map(({ item }) => Number.parseInt(item, 10))).toEqual(range(70));
  expect(await submit()).toMatchObject({ state: 'finished' });
});

test('an upload that breaks off leaves no job, and no items', async () => {
  const { id } = rig.job();
  const items = bulkyItems(() => Promise.reject(new Error('The disk went away')));
  await expect(rig.client.submit({ id, task: 'shortLease', width: 4, items })).rejects.toThrow('The disk went away');
  await expect(rig.client.get(id)).rejects.toMatchObject({ code: 'not_found' });
  await until(async () => (await rig.keys(`*${id}*`)).length === 0);
});

test.for([
  ['width 0', { completions: 2, width: 0 }, /width is 0, but must be/],
  ['no width', { completions: 2 }, /width is missing/],
  ['a misspelt field', { completons: 2 }, /completons.*Did you mean completions\?/],
  ["another system's field", { parallelism: 2 }, /Did you mean width\?/],
  ['a duration with no unit', { attemptTimeout: 30 }, /attemptTimeout is 30.*unit/],
  ['an item that is too large', { width: 1, items: ['a', 'x'.repeat(300_000)] }, /items\[1\].*256 KiB/],
  ['params that are too large', { params: 'x'.repeat(300_000) }, /params.*256 KiB/],
  ['an unknown job to wait for', { after: ['no-such-job'] }, /no-such-job/],
])('the API refuses %s, and stores nothing', async ([, fields, message]) => {
  const response = await fetch(`${rig.coordinator.url}/v1/jobs`, {
    method: 'POST',
    headers: { authorization: `Bearer ${rig.system.token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ id: 'never-stored', task: 'shortLease', ...fields }),
  });
  expect((await response.json()).error.message).toMatch(message);
  expect(Math.floor(response.status / 100)).toBe(4);
  expect(await rig.keysMentioning('never-stored')).toEqual([]);
});

test("the command's exit code tells a finished job from a failed one, and both from a wrong call", async () => {
  const run = (order) => submitFile(`id: ${rig.job({ 0: order }).id}\ntask: shortLease\n`, ['--wait', '--json']);
  const [finished, failed] = [await run('succeed'), await run('refuse')];
  expect([finished.code, JSON.parse(finished.stdout).state]).toEqual([0, 'finished']);
  expect([failed.code, JSON.parse(failed.stdout).state]).toEqual([1, 'failed']);
  const broken = await submitFile('id: never-stored\ntask: [shortLease\nwidth: 2\n');
  expect(broken).toMatchObject({ code: 2, stderr: expect.stringMatching(/job\.yaml.*line \d/s) });
  expect(await rig.keysMentioning('never-stored')).toEqual([]);
});

test.for([undefined, 'Bearer', 'Bearer wrong'])(
  'the API refuses a caller whose authorization is %s',
  async (header) => {
    const headers = { 'content-type': 'application/json', ...(header && { authorization: header }) };
    const body = JSON.stringify({ id: 'never-stored', task: 'shortLease' });
    expect((await fetch(`${rig.coordinator.url}/v1/jobs`, { method: 'POST', headers, body })).status).toBe(401);
    expect((await fetch(`${rig.coordinator.url}/v1/jobs`, { headers })).status).toBe(401);
    expect(await rig.keysMentioning('never-stored')).toEqual([]);
  },
);

async function expectRefusal(args: string[], env, message: RegExp) {
  const { code, stdout, stderr } = await rig.system.command(args, { env });
  expect(stdout + stderr).toMatch(message);
  expect(code).toBeGreaterThan(0);
  return stdout + stderr;
}

const COORDINATOR = ['coordinator', '--port', '0'];

test('a coordinator listens on loopback, and does not start without a token', async () => {
  expect(new URL(rig.coordinator.url).hostname).toBe('127.0.0.1');
  await expectRefusal(COORDINATOR, { SPOTBATCH_TOKEN: undefined }, /SPOTBATCH_TOKEN/);
});

test('a coordinator refuses a Redis that may evict keys, also where CONFIG is forbidden', async () => {
  const args = ['--maxmemory', '100mb', '--maxmemory-policy', 'volatile-lru', '--rename-command', 'CONFIG', ''];
  const redis = await startRedis({ args });
  onTestFinished(redis.kill);
  await expectRefusal(COORDINATOR, { SPOTBATCH_REDIS_URL: redis.url }, /volatile-lru.*noeviction/s);
});

test('a service that cannot reach Redis says where it looked, and keeps the password to itself', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const env = { SPOTBATCH_REDIS_URL: `redis://:sesame@${address}` };
  for (const args of [COORDINATOR, ['worker', TASKS]]) {
    const service = rig.system.launch(args, { env });
    await service.printed(new RegExp(address));
    await service.stop();
    expect(service.output).not.toContain('sesame');
  }
});
