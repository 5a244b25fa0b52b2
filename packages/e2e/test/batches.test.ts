import { expect, test } from 'vitest';
import { range } from './rig/job.ts';
import { call, useTeams } from './rig/teams.ts';

const { rig, team, coordinators } = useTeams(4);
/** No worker has this task, so its jobs stay live. */
const IDLE = { task: 'idle' };
/** Items take more steps to store, so a job without them would overtake this one. */
const SLOW = { ...IDLE, items: [1, 2], width: 1 };
const statesOf = (outcomes) => outcomes.map(({ job, error }) => job?.state ?? error.code);

test('several jobs at once are each accepted or refused as they would be alone', async () => {
  await rig.client.submit({ id: 'taken', ...IDLE });
  const many = range(150).map((at) => ({ id: `many-${at}`, ...IDLE, items: [at] }));
  const specs = [{ id: 'taken', task: 'other' }, ...many, { ...IDLE, after: ['many-149'] }];
  const outcomes = await rig.client.submitAll(specs);
  expect(outcomes).toMatchObject([
    { job: null, error: { code: 'conflict' } },
    ...many.map(({ id }) => ({ job: { id, state: 'running' }, error: null })),
    { job: { state: 'pending', after: ['many-149'] } },
  ]);
  expect((await rig.client.unit('many-120', 0)).item).toBe(120);
  const createdAt = ({ job }) => job.createdAt;
  expect((await rig.client.submitAll(many)).map(createdAt)).toEqual(outcomes.slice(1, -1).map(createdAt));
});

test('an invalid spec costs no other job its place', async () => {
  const { client } = await team();
  const outcomes = await client.submitAll([IDLE, { ...IDLE, width: 0 }, IDLE, { ...IDLE, items: [Number.NaN] }, IDLE]);
  expect(statesOf(outcomes)).toEqual(['running', 'invalid_input', 'running', 'invalid_input', 'running']);
  expect(outcomes[1].error.problems).toMatchObject([{ field: 'width' }]);
  expect((await client.list()).items).toHaveLength(3);
});

test('jobs that are too much for one request are accepted, as they would be alone', async () => {
  const { client } = await team();
  const large = { ...IDLE, width: 1, items: Array(90).fill('x'.repeat(200_000)) };
  const streamed = { ...IDLE, width: 1, items: new Set(['a', 'b']) };
  const outcomes = await client.submitAll([IDLE, large, streamed, IDLE]);
  expect(outcomes.map(({ job }) => job?.completions)).toEqual([1, 90, 2, 1]);
});

// With no orders the `exclusive` task fails, and its backoff keeps the job live.
test.each([
  ['an id', {}, { id: 'same' }, 'conflict'],
  ['an exclusive name', {}, { exclusive: 'books' }, 'exclusive_held'],
  ["a task's exclusive name", {}, { task: 'exclusive', backoff: '1h' }, 'exclusive_held'],
  ['the last place under a cap', { maxLiveJobs: 1 }, {}, 'over_cap'],
  ["the team's width", { maxWidth: 1 }, {}, 'pending'],
])('the earlier job gets %s', async (_, rules, fields, loser) => {
  const { client } = await team(rules);
  const outcomes = await client.submitAll([
    { ...SLOW, ...fields },
    { ...IDLE, ...fields },
  ]);
  expect(statesOf(outcomes)).toEqual(['running', loser]);
  await client.cancel(outcomes[0].job);
});

test('the same job twice is one job, or is refused twice', async () => {
  const { client } = await team();
  const [holder, barred] = ['holder', 'barred'].map((id) => ({ ...SLOW, id, exclusive: 'books' }));
  const outcomes = await client.submitAll([holder, holder, barred, barred]);
  expect(statesOf(outcomes)).toEqual(['running', 'running', 'exclusive_held', 'exclusive_held']);
  expect((await client.list()).items).toMatchObject([{ id: 'holder' }]);
});

test('a replayed request makes and audits each job once, and an invalid one stores nothing', async () => {
  const { client, token } = await team({ tasks: ['idle'] });
  const send = (at, jobs) =>
    call(`${coordinators[at].url}/v1/jobs/batch`, token, 'POST', { jobs }, { 'idempotency-key': 'once' });
  expect((await send(0, [IDLE, { ...IDLE, width: 0 }])).json.error.problems).toMatchObject([
    { field: 'jobs[1].width' },
  ]);
  expect((await client.list()).items).toEqual([]);

  const jobs = [IDLE, IDLE, { task: 'barred' }];
  const [first, again] = [await send(0, jobs), await send(1, jobs)].map(({ json }) => json.items);
  expect(statesOf(first)).toEqual(['running', 'running', 'forbidden']);
  const ids = first.slice(0, 2).map(({ job }) => job.id);
  expect(again.map(({ job }) => job?.id)).toEqual([...ids, undefined]);
  expect((await client.list()).items).toHaveLength(2);
  const audited = async () =>
    (await client.audit.list()).items.flatMap(({ action, target }) => (action === 'submitJob' ? target : [])).sort();
  await expect.poll(audited, { timeout: 10_000 }).toEqual(ids.sort());
});
