import { Ledger } from '@spotbatch/ledger';
import { planJob, submission, validate } from '@spotbatch/protocol';
import { ask, startRedis, until } from '@spotbatch/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { admitOrWrapUp, controlJob, readJobStatus, submitJob } from '../src/index.ts';

test('width that a team gets back goes to the jobs in line, in turn, with no sweep', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.kill());
  const ledger = await Ledger.open({ url: redis.url, log: console });
  onTestFinished(() => ledger.close());
  ledger.jobs.subscribe((job) => void admitOrWrapUp(ledger, job).catch(() => {}));
  await until(async () => (await ask(redis, 'PUBSUB', 'CHANNELS')).length > 0);

  const team = 'books';
  await ledger.teams.put(team, { tasks: ['*'], maxWidth: 4 });
  const widths = { first: 4, second: 2, third: 2, fourth: 1 };
  for (const [id, width] of Object.entries(widths)) {
    const spec = validate(submission, { task: 'task', completions: 10, width }, 'job');
    await submitJob(ledger, { team, id, ...planJob(spec) });
  }
  const states = () =>
    Promise.all(Object.keys(widths).map(async (id) => (await readJobStatus(ledger, { team, id })).state));
  expect(await states()).toEqual(['running', 'pending', 'pending', 'pending']);
  await controlJob(ledger, { team, id: 'first' }, { action: 'cancel' });
  await until(async () => expect(await states()).toEqual(['cancelled', 'running', 'running', 'pending']));
});
