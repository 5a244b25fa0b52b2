import { createHash } from 'node:crypto';
import { until } from '@spotbatch/testbed';
import { describe, expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { call, useTeams } from './rig/teams.ts';

const { rig, admin, adminToken, team, clientOf, coordinators } = useTeams(20);
/** No worker has this task, so its jobs stay live. */
const IDLE = { task: 'idle', completions: 1000 };
const codeOf = (call: Promise<unknown>) => call.then(() => 'ok').catch((error) => error.code);
const widthOf = (jobs) => jobs.filter(({ state }) => state === 'running').reduce((sum, { width }) => sum + width, 0);

describe('tokens', () => {
  test('say whose they are', async () => {
    const { name, client, tokenId } = await team();
    expect(await client.me()).toEqual({ id: tokenId, name: 'ci', role: 'submitter', team: name });
    expect(await admin().me()).toMatchObject({ role: 'admin', team: null });
    expect(await rig.client.me()).toMatchObject({ name: 'SPOTBATCH_TOKEN', role: 'submitter', team: 'default' });
  });

  test('are stored as a digest, and reach no log', async () => {
    const { token, client } = await team();
    await client.submit({ ...IDLE, width: 1 });
    expect(await rig.keysMentioning(token.slice(4))).toEqual([]);
    expect(await rig.keysMentioning(createHash('sha256').update(token).digest('hex'))).not.toEqual([]);
    for (const { output } of coordinators) expect(output).not.toMatch(new RegExp(`${token.slice(4)}|${adminToken}`));
  });

  test('stop working on every coordinator as they are revoked, also for a request that is waiting', async () => {
    const { name, tokenId, clients } = await team();
    const job = await clients[1].submit({ ...IDLE, width: 1 });
    const watching = clients[1].watch(job, { intervalMs: 1000 });
    await watching.next();
    const waiting = codeOf(watching.next());
    expect(await admin().teams.revokeToken(name, tokenId)).toMatchObject({ revokedAt: expect.any(String) });
    expect(await Promise.all(clients.map((client) => codeOf(client.me())))).toEqual(['unauthorized', 'unauthorized']);
    await clientOf(adminToken, 0, { team: name }).setWidth(job, 2);
    expect(await waiting).toBe('unauthorized');
  });

  test('can expire', async () => {
    const { token } = await admin().teams.createToken('default', { name: 'brief', role: 'viewer', expiresIn: '1s' });
    await until(async () => (await codeOf(clientOf(token).me())) === 'unauthorized');
  });

  test('a replayed creation gives the same token, and does not bring back a revoked one', async () => {
    const { name } = await team();
    const create = (at: number) =>
      call(
        `${coordinators[at].url}/v1/teams/${name}/tokens`,
        adminToken,
        'POST',
        { name: 'twice', role: 'viewer' },
        { 'idempotency-key': 'k' },
      );
    const [first, second] = await Promise.all([create(0), create(1)]);
    expect(second.json).toEqual(first.json);
    expect((await admin().teams.tokens(name)).map((token) => token.name)).toEqual(['ci', 'twice']);
    await admin().teams.revokeToken(name, first.json.id);
    await create(0);
    expect(await codeOf(clientOf(first.json.token).me())).toBe('unauthorized');
  });
});

describe('a team', () => {
  test('has ids, exclusive names and dependencies of its own, and the admin sees all', async () => {
    const [one, other] = [await team(), await team()];
    const spec = { ...IDLE, id: 'same', exclusive: 'books', labels: { test: 'own' } };
    await one.client.submit({ ...spec, width: 1 });
    await one.client.submit({ ...IDLE, id: 'only-here', width: 1 });
    expect(await other.client.submit({ ...spec, width: 2 })).toMatchObject({ state: 'running', team: other.name });
    expect(await codeOf(other.client.submit({ task: 'idle', after: ['only-here'] }))).toBe('invalid_input');
    expect((await other.client.list()).items).toMatchObject([{ id: 'same', width: 2 }]);
    expect((await admin().list({ labels: spec.labels })).items).toMatchObject([{ width: 2 }, { width: 1 }]);
    expect(await clientOf(adminToken, 1, { team: one.name }).get('same')).toMatchObject({ width: 1 });
    expect(await codeOf(clientOf(adminToken, 1, { team: 'nobody' }).list())).toBe('not_found');
  });

  test('submits only its tasks, retries only those it still has, and sees only their workers', async () => {
    const { name, client } = await team({ tasks: ['pay/*', 'shortLease'] });
    for (const task of ['payroll', 'pay', 'shortLeases', 'other/pay/x']) {
      expect(await codeOf(client.submit({ task }))).toBe('forbidden');
      expect(await codeOf(clientOf(adminToken, 0, { team: name }).submit({ task }))).toBe('forbidden');
    }
    expect((await client.list()).items).toEqual([]);
    expect(await client.workers()).toMatchObject([{ tasks: ['shortLease'] }]);
    const job = await client.cancel(await client.submit({ task: 'pay/close' }));
    await admin().teams.set(name, { tasks: [] });
    await expect(client.retry(job)).rejects.toThrow(/may not submit the task "pay\/close"/);
    expect(await client.get(job)).toMatchObject({ state: 'cancelled' });
    expect(await client.workers()).toEqual([]);
  });

  test('starts with the tasks under its name, and a change leaves the other rules alone', async () => {
    expect(await admin().teams.set('fresh')).toMatchObject({ tasks: ['fresh/*'], maxWidth: null });
    await admin().teams.set('fresh', { maxWidth: 5, maxLiveJobs: 3 });
    const changed = await admin().teams.set('fresh', { maxLiveJobs: null });
    expect(changed).toMatchObject({ tasks: ['fresh/*'], maxWidth: 5, maxLiveJobs: null });
  });

  test('is deleted with its tokens, once it has no live job', async () => {
    const { name, client } = await team();
    const job = await client.submit({ task: 'idle' });
    expect(await codeOf(admin().teams.delete(name))).toBe('wrong_state');
    await client.cancel(job);
    await admin().teams.delete(name);
    expect((await admin().teams.list()).map((one) => one.name)).not.toContain(name);
    await admin().teams.set(name);
    expect(await codeOf(client.me())).toBe('unauthorized');
  });
});

describe('caps', () => {
  test('of submits that race on two coordinators, as many get in as the cap on live jobs allows', async () => {
    const { clients, client } = await team({ maxLiveJobs: 5 });
    const codes = await Promise.all(range(40).map((n) => codeOf(clients[n % 2].submit({ task: 'idle' }))));
    expect(codes.sort()).toEqual([...Array(5).fill('ok'), ...Array(35).fill('over_cap')]);
    const { items } = await client.list();
    expect(items).toHaveLength(5);

    await client.cancel(items[0]);
    const spec = { task: 'idle', id: 'next' };
    await client.submit(spec);
    expect(await client.submit(spec)).toMatchObject({ state: 'running' });
    await expect(client.retry(items[0])).rejects.toThrow(/at its cap on live jobs, which is 5/);
    await client.cancel('next');
    expect(await client.retry(items[0])).toMatchObject({ state: 'running' });
  });

  test('a job waits for width, oldest first, and one that could never fit is refused', async () => {
    const { client } = await team({ maxWidth: 10 });
    expect(await codeOf(client.submit({ ...IDLE, width: 11 }))).toBe('over_cap');
    const first = await client.submit({ ...IDLE, width: 6 });
    const wide = await client.submit({ ...IDLE, width: 8 });
    const narrow = await client.submit({ ...IDLE, width: 2 });
    for (const job of [wide, narrow]) expect(job).toMatchObject({ state: 'pending', waiting: { cause: 'team_cap' } });
    expect(await codeOf(client.setWidth(narrow, 11))).toBe('over_cap');
    await client.cancel(first);
    await until(async () => widthOf((await client.list()).items) === 10);
    expect(await codeOf(client.setWidth(narrow, 3))).toBe('over_cap');
    await client.setWidth(wide, 7);
    expect(await client.setWidth(narrow, 3)).toMatchObject({ width: 3 });
    expect(await client.retry(first)).toMatchObject({ state: 'pending', waiting: { cause: 'team_cap' } });
    expect(await client.teams.list()).toMatchObject([{ width: 10, liveJobs: 3 }]);
  });

  test('a new cap counts the jobs that run already, and lets them narrow', async () => {
    const { name, client } = await team();
    const job = await client.submit({ ...IDLE, width: 9 });
    await admin().teams.set(name, { maxWidth: 4, maxLiveJobs: 1 });
    expect(await codeOf(client.submit({ task: 'idle' }))).toBe('over_cap');
    expect(await client.setWidth(job, 6)).toMatchObject({ width: 6, state: 'running' });
    expect(await codeOf(client.setWidth(job, 7))).toBe('over_cap');
  });

  test('they hold while submits, resizes, cancels and retries race, and nothing leaks', async () => {
    const { client, clients } = await team({ maxWidth: 12, maxLiveJobs: 5 });
    let seed = 7;
    const roll = (sides: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % sides;
    };
    const moves = [
      (one, id) => one.submit({ ...IDLE, id, width: 3 }),
      (one, id) => one.setWidth(id, 1 + roll(9)),
      (one, id) => one.setWidth(id, 1 + roll(9)),
      (one, id) => one.retry(id),
      (one, id) => (roll(2) ? one.cancel(id) : one.retry(id)),
    ];
    const seen = new Set();
    for (const _ of range(25)) {
      const round = range(16).map((n) => codeOf(moves[roll(moves.length)](clients[n % 2], `job-${roll(8)}`)));
      for (const code of await Promise.all(round)) seen.add(code);
      // Between rounds jobs can only start, so a list that is read job by job cannot overstate.
      const { items } = await client.list({ state: ['pending', 'running'] });
      expect(items.length).toBeLessThanOrEqual(5);
      expect(widthOf(items)).toBeLessThanOrEqual(12);
    }
    expect([...seen]).toEqual(expect.arrayContaining(['ok', 'over_cap']));
    expect([...seen]).not.toContain('internal');
    for await (const job of client.jobs()) await client.cancel(job);
    await expect.poll(() => client.teams.list(), { timeout: 20_000 }).toMatchObject([{ width: 0, liveJobs: 0 }]);
  });

  test('the attempts of all its jobs together stay within the width', async () => {
    const { clients } = await team({ maxWidth: 4 });
    const jobs = range(6).map(() => rig.job({ '*': 'succeed' }));
    const spec = { task: 'shortLease', completions: 4, width: 2, params: { workMs: 30 } };
    await Promise.all(jobs.map(async ({ id }, n) => clients[0].wait(await clients[n % 2].submit({ ...spec, id }))));
    const starts = jobs.flatMap((job) => job.starts);
    const ends = jobs.flatMap((job) => job.successes);
    const runningAt = ({ at }) =>
      starts.filter((one) => one.at <= at).length - ends.filter((one) => one.at <= at).length;
    expect(ends).toHaveLength(24);
    expect(Math.max(...starts.map(runningAt))).toBeLessThanOrEqual(4);
  });
});

test('the audit log says who changed what, once for all tries of a call, and leaves refusals out', async () => {
  const { name, client, token, tokenId } = await team();
  const job = await client.submit({ ...IDLE, width: 2, params: { password: 'not-for-the-log' } });
  for (const _ of range(2)) {
    await call(`${client.url}/v1/jobs/${job.id}/width`, token, 'POST', { width: 3 }, { 'idempotency-key': 'once' });
  }
  expect(await codeOf(client.retry(job))).toBe('wrong_state');
  await clientOf(adminToken, 0, { team: name }).cancel(job);

  const [byTeam, byAdmin] = [{ id: tokenId, name: 'ci' }, { name: 'SPOTBATCH_ADMIN_TOKEN' }];
  const { items } = await client.audit.list();
  expect(items).toMatchObject([
    { action: 'cancelJob', target: job.id, by: byAdmin, outcome: 'done' },
    { action: 'resizeJob', target: job.id, by: byTeam, details: { width: 3 } },
    { action: 'submitJob', target: job.id, by: byTeam, details: { task: 'idle', width: 2 }, team: name },
    { action: 'createToken', target: tokenId, by: byAdmin, details: { name: 'ci', role: 'submitter' } },
    { action: 'putTeam', target: name, by: byAdmin },
  ]);
  expect(JSON.stringify(items)).not.toContain('not-for-the-log');
  const first = await admin().audit.list({ target: job.id, limit: 2 });
  const second = await admin().audit.list({ target: job.id, limit: 2, cursor: first.next });
  expect([...first.items, ...second.items]).toEqual(items.slice(0, 3));
  expect(second.next).toBeNull();
});

test("no team's audit log shows the admin's webhooks", async () => {
  const [{ name }, bystander] = [await team(), await team()];
  const target = 'of-one-team';
  await admin().webhooks.set(target, { url: `${coordinators[0].url}/nowhere`, team: name });
  await clientOf(adminToken, 0, { team: bystander.name }).webhooks.delete(target);
  expect((await admin().audit.list({ target })).items).toMatchObject([
    { action: 'deleteWebhook', team: null },
    { action: 'putWebhook', team: null, details: { team: name } },
  ]);
  for (const client of [rig.client, bystander.client]) expect((await client.audit.list({ target })).items).toEqual([]);
});

test('the command makes a team and a token, which then works until it is revoked', async () => {
  const run = (line: string, env = {}) => rig.system.command(line.split(' '), { env });
  expect((await run('team set billing --task billing/* --max-width 20')).stdout).toMatch(
    /billing +0 +0\/20 +billing\/\*/,
  );
  expect((await run('list --team billing --json')).code).toBe(0);
  expect((await run('drain nobody')).stderr).toContain('There is no worker');
  const { stdout, stderr } = await run('token create billing nightly --role viewer');
  const asViewer = { SPOTBATCH_TOKEN: stdout.trim(), SPOTBATCH_ADMIN_TOKEN: undefined };
  expect((await run('whoami', asViewer)).stdout).toBe('nightly: viewer of team billing\n');
  expect(await run('team set billing --max-width none', asViewer)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/admin token/),
  });
  await run(`token revoke billing ${/Token (\w+)/.exec(stderr)[1]}`);
  expect((await run('token list billing')).stdout).toMatch(/nightly +viewer .* revoked/);
  expect((await run('audit --team billing')).stdout).toMatch(/revokeToken.*\n.*createToken.*\n.*putTeam/);
  expect(await run('whoami', asViewer)).toMatchObject({ code: 2 });
});

test("a schedule's runs count against the caps, and cannot outlast the right to their task", async () => {
  const { name, client } = await team({ maxLiveJobs: 3, maxWidth: 4, tasks: ['idle'] });
  const schedule = { name: 'often', every: '1s', overlap: 'allow', job: { ...IDLE, width: 2 } };
  expect(await codeOf(client.schedules.apply({ ...schedule, job: { task: 'shortLease' } }))).toBe('forbidden');
  const scheduler = await rig.system.scheduler();
  await client.schedules.apply(schedule);
  await until(async () => (await client.schedules.get('often')).openGaps > 0);
  const live = () => client.list({ state: ['pending', 'running'] }).then(({ items }) => items);
  expect((await live()).map(({ state }) => state)).toEqual(['pending', 'running', 'running']);

  await admin().teams.set(name, { tasks: [], maxLiveJobs: null, maxWidth: null });
  const triggers = async () => (await client.schedules.triggers('often')).items.length;
  const before = await triggers();
  await until(async () => (await triggers()) > before + 1);
  expect(await live()).toHaveLength(2);
  await client.schedules.delete('often');
  await scheduler.kill();
});
