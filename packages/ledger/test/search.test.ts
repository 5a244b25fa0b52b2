import { startRedis } from '@spotbatch/testbed';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Catalog } from '../src/jobs/catalog.ts';
import { entryOf } from '../src/keys.ts';
import { Connection } from '../src/redis/connection.ts';

// "a" and "v" have the same mark, and the numbers are also lengths and places in a segment.
const WORDS = ['a', 'v', 'av', '1', '00', '0012', 'zoë', '東京', '𠮷田', 'x'.repeat(90)];
const word = fc.constantFrom(...WORDS);
const phrase = (maxLength: number) => fc.array(word, { minLength: 1, maxLength }).map((words) => words.join('-'));

test('a search agrees with reading every job, though jobs share texts and times, come late and are deleted', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.kill());
  const connection = await Connection.open({ url: redis.url, log: console });
  onTestFinished(() => connection.close());
  const catalog = new Catalog(connection);
  const draws = fc.tuple(phrase(3), word, fc.nat(5), fc.boolean());
  const jobs = fc.sample(draws, { seed: 1, numRuns: 3000 }).map(([id, task, lateness, isKept], at) => ({
    ...{ team: `team${at}`, id, task, state: 'finished', revision: 1, plan: { labels: {} }, isKept },
    incarnation: 1000 + (at >> 1) - (lateness === 3 ? 300 : 0),
  }));
  await Promise.all(jobs.map((job) => catalog.put(job, 0)));
  const remove = (some) => Promise.all(some.map((job) => catalog.remove(entryOf(job))));
  const kept = jobs.filter(({ isKept }, at) => isKept && (at < 1000 || at > 2200));
  await remove(jobs.filter((job) => !kept.includes(job)));

  const property = fc.asyncProperty(fc.array(phrase(2), { minLength: 1, maxLength: 3 }), async (terms) => {
    const found = [];
    let cursor = '';
    do {
      const { entries, next } = await catalog.search({ search: terms.join(' ') }, cursor, 40);
      found.push(...entries);
      cursor = next;
    } while (cursor);
    const matching = kept.filter(({ id, task }) => terms.every((term) => `-${id} -${task}`.includes(`-${term}`)));
    expect(found.toSorted()).toEqual(matching.map(entryOf).sort());
    const times = found.map((entry) => Number.parseInt(entry, 10));
    expect(times).toEqual(times.toSorted((a, b) => b - a));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });

  await remove(kept);
  expect(await connection.client.keys('sb:{catalog}*')).toEqual([]);
});
