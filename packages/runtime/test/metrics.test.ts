import { get } from 'node:http';
import { expect, test } from 'vitest';
import { Metrics, MOST_SERIES } from '../src/metrics.ts';
import { serveProbes } from '../src/probes.ts';

const samples = async (metrics: Metrics, name: string) =>
  (await metrics.text()).split('\n').filter((line) => line.startsWith(`spotbatch_${name}`));

test('label sets past the cap are merged, and keep their fixed labels and their total', async () => {
  const metrics = new Metrics('test', {});
  const count = metrics.counter('things_total', 'Things.', ['task', 'outcome']);
  for (let at = 0; at < MOST_SERIES + 30; at++) count({ task: `task-${at}`, outcome: at % 3 ? 'good' : 'bad' });
  count({ task: 'task-0', outcome: 'bad' }, 4);
  const lines = await samples(metrics, 'things');
  expect(lines).toHaveLength(MOST_SERIES + 2);
  expect(lines).toContain('spotbatch_things_total{task="task-0",outcome="bad"} 5');
  expect(lines).toContain('spotbatch_things_total{task="(other)",outcome="bad"} 10');
  expect(lines).toContain('spotbatch_things_total{task="(other)",outcome="good"} 20');
});

test('gathered values merge as declared, and are left out of a scrape whose reading fails', async () => {
  const metrics = new Metrics('test', {});
  let values = [3, -5];
  metrics.gather(
    { x_sum: { help: 'Sum.', labels: [] }, x_least: { help: 'Least.', labels: ['task'], merge: 'min' } },
    (set) => {
      for (const value of values) {
        set.x_sum({}, value);
        set.x_least({ task: 'a' }, value);
      }
      if (values.length === 1) throw new Error('Redis is away');
    },
  );
  expect(await samples(metrics, 'x_')).toEqual(['spotbatch_x_sum -2', 'spotbatch_x_least{task="a"} -5']);
  values = [7];
  expect(await samples(metrics, 'x_')).toEqual([]);
  expect(await samples(metrics, 'ready')).toEqual(['spotbatch_ready{service="test"} 1']);
});

test.for([
  { host: '127.0.0.1', token: undefined, headers: {}, status: 200 },
  { host: '127.0.0.1', token: undefined, headers: { host: 'rebound.example' }, status: 403 },
  { host: '127.0.0.1', token: 'right', headers: {}, status: 401 },
  { host: '127.0.0.1', token: 'right', headers: { authorization: 'Bearer wrong' }, status: 401 },
  { host: '127.0.0.1', token: 'right\n', headers: { authorization: 'Bearer right', host: 'a.example' }, status: 200 },
])('/metrics with token $token and $headers answers $status', async ({ host, token, headers, status }, context) => {
  const probes = await serveProbes(host, 0, {}, { metrics: new Metrics('test', {}), token });
  context.onTestFinished(probes.close);
  const statusOf = (path: string) =>
    new Promise((resolve) => get({ host, port: probes.port, path, headers }, (answer) => resolve(answer.statusCode)));
  expect(await statusOf('/metrics')).toBe(status);
  expect(await statusOf('/readyz')).toBe(200);
});
