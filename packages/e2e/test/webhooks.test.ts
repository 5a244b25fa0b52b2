import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { until } from '@spotbatch/testbed';
import { Webhook } from 'standardwebhooks';
import { afterEach, expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { startReceiver, useTeams } from './rig/teams.ts';

const OPTIONS = { args: ['--alert-after', '1s'] };
const { rig, admin, team, coordinators } = useTeams(undefined, OPTIONS);
const endJob = async (client, spec = {}) => client.cancel(await client.submit({ task: 'idle', ...spec }));
const drained = (name: string) =>
  until(async () => (await admin().webhooks.list()).find((hook) => hook.name === name && hook.pending === 0));

afterEach(async () => {
  for (const { name } of await admin().webhooks.list()) await admin().webhooks.delete(name);
});

test("a team hears of its own jobs' ends, once each and signed, and the admin hears of failures", async (context) => {
  const [ours, onCall] = [await startReceiver(context), await startReceiver(context)];
  const { name, client } = await team({ maxWidth: 5 });
  const { secret } = await admin().webhooks.set('ours', { url: ours.url, team: name });
  await admin().webhooks.set('on-call', { url: onCall.url, events: ['job.failed'] });
  await rig.worker(4);
  await endJob(rig.client);
  await expect(client.submit({ task: 'shortLease', completions: 9, width: 9 })).rejects.toThrow(/cap/);

  const job = rig.job({ 0: 'refuse' });
  await client.wait(await client.submit({ id: job.id, task: 'shortLease' }));
  job.order({ 0: 'succeed' });
  await client.wait(await client.retry(job.id));
  await ours.got('job.finished');
  expect(await drained('ours')).toMatchObject({ delivered: 2, dropped: 0, error: null });
  await drained('on-call');

  const events = ours.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  expect(events.sort((a, b) => a.data.job.generation - b.data.job.generation)).toMatchObject([
    {
      type: 'job.failed',
      team: name,
      text: expect.stringMatching(/failed: 0 of 1/),
      data: { job: { id: job.id, reason: 'units_failed' } },
    },
    { type: 'job.finished', data: { job: { id: job.id, succeeded: 1, generation: 2 } } },
  ]);
  expect(onCall.requests.map(({ event }) => event.type)).toEqual(['job.failed']);
  expect(() => new Webhook(secret).verify(onCall.requests[0].body, onCall.requests[0].headers)).toThrow();
});

test('an event is sent again under its id until it is taken, follows no redirect, and shows no secret', async (context) => {
  const answers = [500, 307];
  const receiver = await startReceiver(context, () => answers.shift() ?? 200);
  const url = `${receiver.url.replace('//', '//user:pass%40word@')}/path-secret?key=query-secret`;
  const { secret } = await admin().webhooks.set('flaky', { url, events: ['job.cancelled'] });
  await endJob(rig.client);
  const failing = await until(async () => (await admin().webhooks.list()).find(({ error }) => error));
  expect(failing).toMatchObject({ origin: receiver.url, pending: 1, error: expect.stringMatching(/HTTP (500|307)/) });
  await drained('flaky');

  expect(receiver.requests.map(({ path }) => path)).toEqual(Array(3).fill('/path-secret?key=query-secret'));
  expect(new Set(receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  expect(receiver.requests[0].headers.authorization).toBe(`Basic ${btoa('user:pass@word')}`);
  const refusal = await admin()
    .webhooks.set('bad', { url: url.replace('http', 'ftp') })
    .catch((error) => error);
  expect(refusal.code).toBe('invalid_input');
  const shown = [coordinators.map(({ output }) => output), await admin().audit.list(), failing, refusal];
  for (const hidden of [secret, 'pass%40word', 'pass@word', 'path-secret', 'query-secret']) {
    expect(JSON.stringify(shown)).not.toContain(hidden);
  }
});

test('a receiver that hangs holds up no other', async (context) => {
  const [stuck, quick] = [await startReceiver(context, () => undefined), await startReceiver(context)];
  await admin().webhooks.set('a-stuck', { url: stuck.url, events: ['job.cancelled'] });
  await admin().webhooks.set('b-quick', { url: quick.url, events: ['job.cancelled'] });
  await Promise.all(range(40).map(() => endJob(rig.client)));
  expect(await drained('b-quick')).toMatchObject({ delivered: 40 });
  expect((await admin().webhooks.list())[0]).toMatchObject({ pending: 40, delivered: 0 });
});

test('setting a webhook again keeps its secret, unless a new one is asked for; the command tests it', async (context) => {
  const receiver = await startReceiver(context);
  const set = async (...flags) => (await rig.system.command(['webhook', 'set', 'chat', receiver.url, ...flags])).stdout;
  const secret = await set();
  expect(await set()).toBe(secret);
  const rotated = await set('--rotate-secret');
  expect(rotated).not.toBe(secret);
  expect(await rig.system.command(['webhook', 'test', 'chat'])).toMatchObject({ code: 0, stdout: 'Delivered.\n' });
  const { body, headers } = await receiver.got('test');
  expect(new Webhook(rotated.trim()).verify(body, headers).text).toContain('chat');
});

test('work with no worker, and failing checkpoints, are each told once', async (context) => {
  const receiver = await startReceiver(context);
  await admin().webhooks.set('on-call', { url: receiver.url });
  const file = join(rig.system.dir, 'not-a-folder');
  writeFileSync(file, '');
  await rig.worker(1, { env: { SPOTBATCH_CHECKPOINTS: pathToFileURL(join(file, 'store')).href } });
  const orphan = await rig.submit({ task: 'nobody-has-this' });
  const unsaved = await rig.submit({ task: 'savesOften', params: { steps: 1e6, stepMs: 50 } });
  await receiver.got('job.no_worker', ({ data }) => data.job.id === orphan.id);
  await receiver.got('job.checkpoints_failing', ({ data }) => data.job.id === unsaved.id && data.error);
  expect(await drained('on-call')).toMatchObject({ delivered: 2 });
});

test('events outlive every coordinator, and a job that ends while none is up is told of too', async (context) => {
  let isUp = false;
  const receiver = await startReceiver(context, () => (isUp ? 200 : 503));
  const { name, client } = await team();
  await admin().webhooks.set('later', { url: receiver.url, team: name });
  await rig.worker(1);
  const job = rig.job();
  await client.submit({ id: job.id, task: 'plain' });
  await job.started(1);
  await endJob(client);
  await until(async () => (await admin().webhooks.list())[0].error);
  await Promise.all(coordinators.map((one) => one.kill()));
  job.order({ '*': 'succeed' });
  await until(() => job.successes.length === 1);
  isUp = true;
  coordinators[0] = await rig.startCoordinator(OPTIONS);
  await receiver.got('job.finished', ({ data }) => data.job.id === job.id);
  expect(await drained('later')).toMatchObject({ delivered: 2 });
});
