// node packages/e2e/test/formats/record.js NAME
// Writes the fixture of a new format: a system stopped dead in mid-work, and what its API said of it.
import { writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { System } from '@spotbatch/e2e';
import { Spotbatch } from '@spotbatch/sdk';
import { startRedis, tempDir, until } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { takeSnapshot } from './snapshot.js';

const [server, store] = [await startRedis(), tempDir('store')];
const settings = { SPOTBATCH_REDIS_URL: server.url, SPOTBATCH_CHECKPOINTS: pathToFileURL(store).href };
const system = new System({ ...settings, SPOTBATCH_ADMIN_TOKEN: 'admin-of-the-fixture', HOLD: '1' });
const { url } = await system.coordinator();
await system.worker(join(import.meta.dirname, 'tasks.js'), 12);
system.launch(['scheduler']);

const admin = new Spotbatch({ url, token: 'admin-of-the-fixture' });
await admin.teams.set('books', { tasks: ['shout', 'train', 'tune'] });
const { token } = await admin.teams.createToken('books', { name: 'fixture', role: 'submitter' });
const revoked = await admin.teams.createToken('books', { name: 'revoked', role: 'submitter' });
await admin.teams.revokeToken('books', revoked.id);
const client = new Spotbatch({ url, token });

const shout = { task: 'shout', items: ['a', 'zoë', 'c'], width: 1, retention: '3650d', labels: { kind: 'fixture' } };
await client.wait(await client.submit({ ...shout, id: 'finished' }));
await client.wait(await client.submit({ ...shout, id: 'failed', params: { failAt: 1 }, unitAttempts: 2, backoff: 0 }));
await client.submit({ ...shout, id: 'running', params: { holdAt: 1 }, exclusive: 'the-books' });
await client.submit({ ...shout, id: 'pending', after: ['running'] });
await client.submit({ task: 'train', id: 'training', retention: '3650d' });
await until(async () => (await client.checkpoints.list('training')).items.length > 0);

// Three of its four units save, and one never starts.
const tune = { task: 'tune', items: [0.1, 0.01, 0.1, 0.001].map((rate) => ({ rate })), width: 3, retention: '3650d' };
await client.submit({ ...tune, id: 'sweep' });
await client.submit({ ...tune, id: 'resuming', resumeFrom: 'sweep', after: ['sweep'] });
await client.schedules.apply({ name: 'yearly', cron: '0 0 1 1 *', job: { ...tune, items: [{ rate: 1 }] } });
const { id: run } = await client.schedules.run('yearly');
await until(async () => (await client.checkpoints.list('sweep')).items.length === 3);
await until(async () => (await client.checkpoints.list(run)).items.length === 1);

const endAt = new Date(Date.now() + 3000).toISOString();
await client.schedules.apply({ name: 'ticks', every: '1s', endAt, job: { ...shout, params: { holdAt: 0 } } });
await until(async () => (await client.schedules.get('ticks')).state === 'ended');

const jobs = [];
for await (const { id, task, completions, createdAt, labels } of client.jobs())
  jobs.push({ id, task, completions, createdAt, labels });
const said = {
  jobs,
  finished: await client.get('finished'),
  failed: await client.get('failed'),
  failedUnit: await client.unit('failed', 1),
  triggers: (await client.schedules.triggers('ticks')).items.map(({ time, outcome, jobId }) => ({
    time,
    outcome,
    jobId,
  })),
  gaps: (await client.schedules.gaps('ticks')).items,
};
await system.stop();

const redis = new Redis(server.url, { protocol: 2 });
const fixture = JSON.stringify(
  { token, revokedToken: revoked.token, run, said, ...(await takeSnapshot(redis, store)) },
  null,
  1,
)
  .replaceAll(store, '/checkpoints')
  .replaceAll(join(import.meta.dirname, '../../../..'), '/app')
  .replace(new RegExp(`\\b${hostname()}\\b`, 'g'), 'host');
writeFileSync(join(import.meta.dirname, `format-${process.argv[2]}.json`), `${fixture}\n`, { flag: 'wx' });
process.exit();
