import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { startCloud } from './saving/clouds.ts';
import { resumedAt, stepsOf, TASKS, useSavingRig } from './saving/rig.ts';

const rig = useSavingRig();
const HOURS_4 = 4 * 3_600_000;

const windowOf = async (worker) => JSON.parse((await worker.printed(/^.*"msg":"draining".*$/m))[0]).withinMs;

test.for([
  ['aws', 60_000, 90_000],
  ['azure', 60_000, 90_000],
  // This cloud's notice states no time.
  ['gcp', 24_000, 30_000],
  ['SIGTERM', 24_000, 25_000],
])('after a notice from %s another worker goes on, and no step is redone', async ([source, leastMs, mostMs]) => {
  const cloud = source === 'SIGTERM' ? undefined : await startCloud(source);
  const doomed = await rig.startWorker({ args: cloud?.args });
  const job = await rig.submit({ task: 'lastMinute', params: { paceMs: 10 } }, { upTo: 1e6 });
  await until(() => job.records('step').length > 3 && (cloud?.looks ?? 2) >= 2);
  const successor = await rig.startWorker();
  expect(doomed.output).not.toContain('draining');

  if (cloud) cloud.reclaimIn(90_000);
  else doomed.signal('SIGTERM');
  expect(await doomed.exited).toMatchObject({ code: 0 });
  expect(await windowOf(doomed)).toSatisfy((ms) => ms > leastMs && ms <= mostMs);
  const upTo = (await resumedAt(job, successor)) + 3;
  job.order({ upTo, finish: true });

  const { checkpoints } = await job.ends({ state: 'finished', interruptions: 1, losses: 0, failedAttempts: 0 });
  const steps = stepsOf(job.records('step'));
  expect(steps).toEqual(range(steps.length).map((step) => step + 1));
  expect(checkpoints.saves).toBe(1);
});

test('a machine that was preempted before its worker started sends it away at once', async () => {
  const cloud = await startCloud('gcp');
  cloud.reclaimIn(0);
  expect(await (await rig.startWorker({ args: cloud.args })).exited).toMatchObject({ code: 0 });
});

test("a notice's own deadline overrules the drain timeout, and work that it cost shortens M", async () => {
  const cloud = await startCloud('aws');
  const fleet = ['--fleet', 'unlucky'];
  const doomed = await rig.startWorker({ args: [...cloud.args, ...fleet, '--drain-timeout', '1h'] });
  const job = await rig.submit({ task: 'background', params: { paceMs: 3_600_000 } }, { upTo: 1 });
  await job.started(1);
  cloud.reclaimIn(4000);
  expect(await doomed.exited).toMatchObject({ code: 0 });
  expect(await job.status()).toMatchObject({ running: 0, interruptions: 1, losses: 0, failedAttempts: 0 });

  job.order({ upTo: 0 });
  await rig.startWorker({ args: fleet });
  const { meanBetweenLossesMs } = await until(async () => (await job.status()).checkpoints.latest);
  expect(meanBetweenLossesMs / HOURS_4).toBeCloseTo(0.5, 1);
});

test('a notice that cost nothing leaves M alone', async () => {
  const args = ['--fleet', 'lucky'];
  const doomed = await rig.startWorker({ args });
  const job = await rig.submit({ task: 'background' });
  await until(async () => (await rig.kept(job)).length > 0);
  await doomed.stop();
  await rig.startWorker({ args });
  const next = await rig.submit({ task: 'background' });
  await rig.client.cancel(job.id);
  const { meanBetweenLossesMs } = await until(async () => (await next.status()).checkpoints?.latest);
  expect(meanBetweenLossesMs).toBeGreaterThanOrEqual(HOURS_4);
});

test.for([
  [['--notices', 'ibm'], 'Use aws, gcp or azure'],
  [[], 'Add --notices'],
])('a worker refuses a notice address with %j', async ([args, remedy]) => {
  const { url } = await startCloud('aws');
  const refusal = await rig.system.command(['worker', TASKS, '--notice-url', url, ...args]);
  expect(refusal).toMatchObject({ code: 2, stderr: expect.stringContaining(remedy) });
});
