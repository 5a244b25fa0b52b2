import { startRedis } from '@spotbatch/testbed';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Catalog } from '../src/jobs/catalog.ts';
import { listJobs } from '../src/queries/job-list.ts';
import { Connection } from '../src/redis/connection.ts';

test.each([[['a-other', 'b-other']], [['y-other', 'z-other']]])(
  'the cursor of a search that ran out of time names no job of %j, and passes none of its own team over',
  async (others) => {
    const redis = await startRedis();
    onTestFinished(() => redis.kill());
    const connection = await Connection.open({ url: redis.url, log: console });
    onTestFinished(() => connection.close());
    const catalog = new Catalog(connection);
    const list = (team: string, task: string, incarnation: number) =>
      catalog.put({ team, id: task, task, incarnation, state: 'finished', revision: 1, plan: { labels: {} } }, 0);
    const times = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
    // The task has fewer jobs than the team, so the search goes through the task's. Each time is shared by three teams.
    await Promise.all(times(200).flatMap((time) => ['mine', ...others].map((team) => list(team, 'shared', time))));
    await Promise.all(times(500).map((time) => list('mine', 'private', time)));

    const search = catalog.search.bind(catalog);
    const seen = [];
    let clock = performance.now();
    const slow = vi.spyOn(performance, 'now').mockImplementation(() => clock);
    onTestFinished(() => slow.mockRestore());
    catalog.search = async (...args) => {
      const step = await search(...args);
      seen.push(...step.entries);
      clock += 300;
      return step;
    };
    const filter = { team: 'mine', task: 'shared' };
    const { next } = await listJobs(connection, catalog, filter, 500);
    expect(Buffer.from(next, 'base64url').toString()).not.toMatch(/other|shared/);
    expect(await listJobs(connection, catalog, filter, 500, next)).toMatchObject({ next: null });
    expect(seen.map((entry) => Number.parseInt(entry, 10))).toEqual(times(200).reverse());
  },
);
