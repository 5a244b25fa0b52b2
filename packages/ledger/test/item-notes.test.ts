import { randomUUID } from 'node:crypto';
import { planJob, submission, validate } from '@spotbatch/protocol';
import { startRedis } from '@spotbatch/testbed';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { submitJob } from '../../workflows/src/index.ts';
import { Ledger } from '../src/ledger.ts';

let [server, ledger, redis] = [];
beforeAll(async () => {
  server = await startRedis();
  [ledger, redis] = [await Ledger.open({ url: server.url, log: console }), new Redis(server.url)];
});
afterAll(() => {
  ledger.close();
  redis.disconnect();
  return server.kill();
});

const newJob = () => ({ team: 'books', id: randomUUID(), task: 'pay', priority: 0 });
const keysOf = (job, suffix = '*') => redis.keys(`sb:job:{books/${job.id}}${suffix}`);

function submit(job, completions: number, items: string | string[], more = {}) {
  const spec = { id: job.id, task: 'pay', upload: 'list', completions, width: 250, ...more };
  return submitJob(ledger, { ...job, ...planJob(validate(submission, spec, 'job')), items });
}

/** Takes all units through a claim, and gives each one's occurrence. */
async function claimOccurrences(job): Promise<number[]> {
  const [id] = await redis.zrange(`sb:job:{books/${job.id}}:offers`, 0, 0);
  const lease = { job, id: randomUUID(), ms: 600_000 };
  const occurrences = [];
  let step = { ended: [], offer: { id, seats: 250 }, opening: { worker: 'worker' } };
  do {
    const { claimed } = await ledger.workers.advance(lease, { lane: 0, successors: 250, ...step });
    for (const { index, itemNote } of claimed) occurrences[index] = itemNote?.[0] ?? 0;
    step = { ended: claimed.map((unit) => ({ ...unit, ending: { outcome: 'succeeded' } })) };
  } while (step.ended.length > 0);
  return occurrences;
}

const textsOf = (values: number[]) => values.map((n, at) => (at % 2 ? `{"a":${n},"b":0}` : `{ "b": 0, "a": ${n}.0 }`));

function occurrencesIn(values: number[]): number[] {
  const seen = new Map();
  return values.map((value) => seen.set(value, (seen.get(value) ?? -1) + 1).get(value));
}

test('equal items are numbered in order, however the list is cut into chunks and whichever are sent twice', async () => {
  const chunks = fc.array(fc.tuple(fc.array(fc.nat(12), { minLength: 1 }), fc.nat(5)), { minLength: 1 });
  const property = fc.asyncProperty(chunks, fc.boolean(), async (parts, isInline) => {
    const [job, values] = [newJob(), parts.flatMap(([part]) => part)];
    const texts = textsOf(values);
    let end = 0;
    for (const [part, overlap] of isInline ? [] : parts) {
      const offset = Math.max(0, end - overlap);
      end += part.length;
      await ledger.jobs.uploads.append(job, 'list', offset, texts.slice(offset, end));
    }
    await submit(job, texts.length, isInline ? texts : 'list');
    expect(await claimOccurrences(job)).toEqual(occurrencesIn(values));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('so are those of a long upload, which may be submitted twice at once', async () => {
  const [job, values] = [newJob(), fc.sample(fc.nat(30_000), { seed: 1, numRuns: 40_000 })];
  const texts = textsOf(values);
  for (let at = 0; at < texts.length; at += 1100)
    await ledger.jobs.uploads.append(job, 'list', at, texts.slice(at, at + 1100));
  await Promise.all([submit(job, texts.length, 'list'), submit(job, texts.length, 'list')]);
  expect(await submit(job, texts.length, 'list')).toMatchObject({ created: false });
  expect(await claimOccurrences(job)).toEqual(occurrencesIn(values));
});

test('and those of an upload that began under format 1, with no fingerprints', async () => {
  const job = newJob();
  await ledger.jobs.uploads.append(job, 'list', 0, ['1', '2']);
  await redis.del(await keysOf(job, '*fingerprints'));
  await ledger.jobs.uploads.append(job, 'list', 2, ['2', '1', '3']);
  await submit(job, 5, 'list');
  expect(await claimOccurrences(job)).toEqual([0, 0, 1, 1, 0]);
});

test('a list without repeats keeps nothing but its items, and a refused list leaves nothing', async () => {
  const job = newJob();
  await ledger.jobs.uploads.append(job, 'list', 0, ['1', '2']);
  await submit(job, 2, 'list');
  const keys = await keysOf(job);
  expect(keys.filter((key) => /notes|fingerprints/.test(key))).toEqual([]);
  await expect(submit(job, 2, ['1', '1'])).rejects.toThrow(/items differs/);
  await ledger.jobs.uploads.append(job, 'abandoned', 0, ['1', '1']);
  await ledger.jobs.uploads.abandon(job, 'abandoned');
  expect((await keysOf(job)).sort()).toEqual(keys.sort());
});
