import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Ledger } from '@spotbatch/ledger';
import { ask, until } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { DeletedTeam } from '../../coordinator/src/teams/deleted-team.ts';
import { call, startReceiver, useTeams } from './rig/teams.ts';

const { rig, admin, adminToken, team, coordinators } = useTeams();
const metrics = async () => (await call(`${coordinators[0].url}/metrics`, undefined)).text;
const onKey = async (command: string, ...args: string[]) =>
  Promise.any((await rig.redis.masters()).map((master) => ask(master, command, ...args)));

function storeObject(name: string, job: string): string {
  const folder = join(rig.system.dir, 'checkpoints', 'jobs', name, job, '1', '0000000000');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '1-1.state'), 'weights');
  return join(folder, '1-1.state');
}

test.for(['this version', 'version 0.1.0'])(
  'a team starts empty under the name of one that %s deleted',
  async (version, context) => {
    const [old, receiver] = [await team(), await startReceiver(context)];
    const { name } = old;
    const neighbour = await team({}, `${name}0`);
    await neighbour.client.submit({ id: 'payroll', task: 'idle' });
    await admin().webhooks.set(`of-${name}`, { url: receiver.url, team: name });
    await admin().webhooks.set(`of-${neighbour.name}`, { url: receiver.url, team: neighbour.name });
    const ids = ['payroll', ...Array.from({ length: 60 }, (_, at) => `secret-${at}`)];
    await old.client.submit({ id: 'payroll', task: 'idle', items: ['secret-item'], exclusive: `secret-of-${name}` });
    await Promise.all(ids.slice(1).map((id) => old.client.submit({ id, task: 'idle' })));
    await old.client.submit({ id: 'secret-resuming', task: 'idle', items: ['secret-item'], resumeFrom: 'payroll' });
    await Promise.all([...ids, 'secret-resuming'].map((id) => old.client.cancel(id)));
    await old.client.schedules.apply({ name: 'secret-schedule', cron: '@yearly', job: { task: 'idle' } });
    await old.client.schedules.delete('secret-schedule');
    const upload = `${coordinators[0].url}/v1/jobs/unsent/uploads/first?offset=0`;
    const ndjson = { 'content-type': 'application/x-ndjson' };
    expect((await call(upload, old.token, 'PUT', '"secret-upload"\n', ndjson)).status).toBe(200);
    const [ownObject, othersObject] = [storeObject(name, 'forgotten'), storeObject(neighbour.name, 'forgotten')];
    await until(() => receiver.requests.length === ids.length + 1);
    expect(await metrics()).toContain(`jobs_ended_total{team="${name}"`);

    await admin().teams.delete(name);
    if (version !== 'this version') await onKey('HSET', 'sb:{teams}', name, '{"tasks":"","deleted":true}');
    await Promise.all([0, 1].map((at) => call(`${coordinators[at].url}/v1/teams/${name}`, adminToken, 'PUT', {})));
    const { client, token } = await team({}, name);

    expect((await client.list()).items).toEqual([]);
    await expect(client.get('payroll')).rejects.toMatchObject({ code: 'not_found' });
    await expect(old.client.me()).rejects.toMatchObject({ code: 'unauthorized' });
    expect(await admin().teams.tokens(name)).toHaveLength(1);
    const actions = (await client.audit.list()).items.map(({ action }) => action);
    expect(new Set(actions)).toEqual(new Set(['putTeam', 'createToken']));
    expect((await admin().audit.list({ target: 'secret-resuming' })).items[0]).toMatchObject({ team: name });
    const hooks = (await admin().webhooks.list()).map((hook) => hook.team);
    expect([hooks.includes(name), hooks.includes(neighbour.name)]).toEqual([false, true]);
    expect(await metrics()).not.toContain(`jobs_ended_total{team="${name}"`);
    expect([existsSync(ownObject), existsSync(othersObject)]).toEqual([false, true]);
    expect(await rig.keys(`sb:job:{${name}/*`)).toEqual([]);
    expect(await rig.keysMentioning(`secret-of-${name}`)).toEqual([]);
    const unsent = { id: 'unsent', task: 'idle', upload: 'first', completions: 1 };
    expect((await call(`${coordinators[0].url}/v1/jobs`, token, 'POST', unsent)).json.error.message).toContain(
      'does not hold',
    );
    expect(await client.submit({ id: 'payroll', task: 'idle', exclusive: `secret-of-${name}` })).toMatchObject({
      state: 'running',
    });
    await client.cancel('payroll');
    expect(await neighbour.client.cancel('payroll')).toMatchObject({ state: 'cancelled' });
    await receiver.got('job.cancelled', (event) => event.team === neighbour.name);
    expect(receiver.requests.filter(({ event }) => event.team === name)).toHaveLength(ids.length + 1);
  },
);

test("a coordinator that erases late leaves the new team's things alone", async () => {
  const ledger = await Ledger.open({ url: rig.redis.url, log: console });
  onTestFinished(() => ledger.close());
  const { name } = await team();
  await admin().teams.delete(name);
  const deleted = new DeletedTeam(ledger, await ledger.teams.findDeletion(name));
  await expect(ledger.teams.put(name, {})).rejects.toMatchObject({ code: 'unavailable' });

  const { client } = await team({}, name);
  await client.submit({ id: 'new', task: 'idle' });
  await client.schedules.apply({ name: 'new', cron: '@yearly', job: { task: 'idle' } });
  await deleted.erase(async () => true);
  expect(await client.get('new')).toMatchObject({ state: 'running' });
  expect((await client.schedules.list()).items).toHaveLength(1);
  expect((await client.audit.list({ target: 'new' })).items).toHaveLength(2);
});

test("a deleted team's request whose body comes late does not reach the new team", async () => {
  const { name, token } = await team();
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', expect: '100-continue' };
  const slow = request(`${coordinators[0].url}/v1/jobs`, { method: 'POST', headers });
  await once(slow, 'continue');
  await admin().teams.delete(name);
  const { client } = await team({}, name);
  // The delay is the input: a token is checked again once a request has taken a quarter of a second.
  await sleep(300);
  const [response] = await once(slow.end(JSON.stringify({ task: 'idle' })), 'response');
  expect(response.resume().statusCode).toBe(401);
  expect((await client.list()).items).toEqual([]);
});
