import { planJob, submission, validate } from '@spotbatch/protocol';
import { ask, startRedis, until } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { Ledger } from '../src/index.ts';

test('width that a team gets back goes to the jobs in line, in turn, with no sweep', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.kill());
  const ledger = await Ledger.open({ url: redis.url, log: console });
  onTestFinished(() => ledger.close());
  ledger.upkeep.onCall((job) => void ledger.upkeep.follow(job).catch(() => {}));
  await until(async () => (await ask(redis, 'PUBSUB', 'CHANNELS')).length > 0);

  const team = 'books';
  await ledger.teams.put(team, { tasks: ['*'], maxWidth: 4 });
  const widths = { first: 4, second: 2, third: 2, fourth: 1 };
  for (const [id, width] of Object.entries(widths)) {
    const spec = validate(submission, { task: 'task', completions: 10, width }, 'job');
    await ledger.jobs.submit({ team, id, ...planJob(spec) });
  }
  const states = () =>
    Promise.all(Object.keys(widths).map(async (id) => (await ledger.queries.status({ team, id })).state));
  expect(await states()).toEqual(['running', 'pending', 'pending', 'pending']);
  await ledger.jobs.control({ team, id: 'first' }, { action: 'cancel' });
  await until(async () => expect(await states()).toEqual(['cancelled', 'running', 'running', 'pending']));
});
