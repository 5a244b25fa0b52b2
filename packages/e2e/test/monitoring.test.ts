import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { findProgram, freePort, startProcess, tempDir, until } from '@spotbatch/testbed';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { call, useTeams } from './rig/teams.ts';

const fromRoot = (path: string) => join(import.meta.dirname, '../../..', path);
const read = (path: string) => readFileSync(fromRoot(path), 'utf8');
const { rig, admin, team, coordinators } = useTeams();

function prometheusAvailable(): boolean {
  if (findProgram('prometheus') && findProgram('promtool')) return true;
  const missing = 'Prometheus is not on PATH. `node scripts/main.js provide promtool` installs it.';
  if (process.env.CI) throw new Error(missing);
  process.stderr.write(`\n*** SKIPPING THE TESTS THAT NEED PROMETHEUS. ${missing} ***\n\n`);
  return false;
}

/** A scrape, as a map from `name{labels}` less the prefix, with labels' quotes left out, to its value. */
async function scrape(url: string): Promise<Record<string, number>> {
  const lines = (await call(`${url}/metrics`, undefined)).text.matchAll(/^spotbatch_(.*) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, series, value]) => [series.replaceAll('"', ''), Number(value)]));
}

async function workerWithPort(concurrency: number, fleet: string) {
  const port = await freePort();
  const worker = await rig.worker(concurrency, { args: ['--port', String(port), '--fleet', fleet] });
  return Object.assign(worker, { url: `http://127.0.0.1:${port}` });
}

const shows = (url: string, values) => expect.poll(() => scrape(url), { timeout: 30_000 }).toMatchObject(values);

test('metrics follow a job from waiting to its end, and say how many workers it wants', async () => {
  const [{ url }, other] = coordinators;
  const of = '{team=default,task=shortLease}';
  const job = await rig.submit({ completions: 12, width: 7, retryBudget: 4 }, { '0.1': 'fail', 1: 'succeed' });
  await shows(url, {
    [`width_wanted${of}`]: 7,
    'task_workers{task=shortLease}': 0,
    'workers_wanted{task=shortLease}': 1,
  });
  await until(async () => (await scrape(url))[`oldest_waiting_seconds${of}`] > 0.1);

  const worker = await workerWithPort(3, 'small');
  await shows(url, {
    'jobs{team=default,task=shortLease,state=running}': 1,
    [`width_running${of}`]: 3,
    [`units_outstanding${of}`]: 11,
    [`retry_budget_left_ratio${of}`]: 0.75,
    'workers_wanted{task=shortLease}': 3,
    'workers_wanted{task=plain}': 0,
    'team_width{team=default}': 7,
  });
  await job.finishes({ failedAttempts: 1 });
  // A runner that is replaced takes no counts with it.
  await (await rig.submit({}, { '0.1': 'exit', 0: 'succeed' })).ends({ state: 'finished' });
  await shows(worker.url, {
    'attempts_total{task=shortLease,outcome=succeeded}': 13,
    'attempts_total{task=shortLease,outcome=failed}': 1,
    'worker_seats{fleet=small}': 3,
  });
  await worker.stop();
  const totals = {
    'jobs_ended_total{team=default,task=shortLease,state=finished}': 2,
    'fleet_reclaims_total{fleet=small,cause=signal}': 1,
    'team_width{team=default}': 0,
  };
  await Promise.all([shows(url, totals), shows(other.url, totals)]);
  expect(Object.keys(await scrape(url)).join()).not.toContain(job.id);
});

test('metrics need their own token where one is set, and through a proxy or under another name', async () => {
  const { url, kill } = await rig.system.coordinator({ env: { SPOTBATCH_METRICS_TOKEN: 'for-prometheus' } });
  const statusWith = async (token?: string) => (await call(`${url}/metrics`, token)).status;
  expect(await Promise.all([undefined, rig.system.token, 'for-prometheus'].map(statusWith))).toEqual([401, 401, 200]);
  await kill();
  for (const headers of [
    { 'x-forwarded-for': '127.0.0.1' },
    { 'x-real-ip': '127.0.0.1' },
    { host: 'spotbatch.test' },
  ]) {
    const answer = await new Promise((resolve) => get(`${coordinators[0].url}/metrics`, { headers }, resolve));
    expect(answer.resume().statusCode).toBe(403);
  }
  const { host, port } = new URL(coordinators[0].url);
  const socket = connect(Number(port), '127.0.0.1');
  socket.write(`GET /metrics HTTP/1.0\r\nHost: ${host}\r\n\r\n`);
  expect((await socket.toArray()).join('')).toMatch(/^HTTP\/1.1 403/);
});

describe.skipIf(!prometheusAvailable())('with Prometheus', () => {
  const rules = parse(read('deploy/prometheus/alerts.yml')).groups.flatMap((group) => group.rules);

  test('every alert rule has a test, and passes it', async () => {
    const tested = parse(read('deploy/prometheus/alerts.test.yml')).tests.flatMap((one) => one.alert_rule_test);
    const firing = tested.filter((one) => one.exp_alerts).map((one) => one.alertname);
    expect(rules.map(({ alert }) => alert).sort()).toEqual([...new Set(firing)].sort());
    const run = startProcess(findProgram('promtool'), ['test', 'rules', fromRoot('deploy/prometheus/alerts.test.yml')]);
    expect((await run.exited).code, run.output).toBe(0);
  });

  /** Prometheus, with the shipped configuration except for its targets and intervals. */
  async function startPrometheus({ onTestFinished }, urls: string[]) {
    const [dir, port] = [tempDir('prometheus'), await freePort()];
    const config = parse(read('deploy/prometheus/prometheus.yml'));
    config.global = { scrape_interval: '1s', evaluation_interval: '1s' };
    config.scrape_configs = [
      { job_name: 'spotbatch', static_configs: [{ targets: urls.map((url) => new URL(url).host) }] },
    ];
    writeFileSync(join(dir, 'prometheus.yml'), stringify(config));
    copyFileSync(fromRoot('deploy/prometheus/alerts.yml'), join(dir, 'alerts.yml'));
    const args = ['--config.file=prometheus.yml', '--storage.tsdb.path=data', `--web.listen-address=127.0.0.1:${port}`];
    const prometheus = startProcess(findProgram('prometheus'), args, { cwd: dir });
    onTestFinished(() => prometheus.kill());
    return async (query: string) =>
      (await call(`http://127.0.0.1:${port}/api/v1/query?${new URLSearchParams({ query })}`, undefined)).json.data
        .result;
  }

  test('a scrape of the running services feeds every rule and every panel', { timeout: 120_000 }, async (context) => {
    const [worker, scheduler] = await Promise.all([
      workerWithPort(4, 'large'),
      rig.system.scheduler({ args: ['--port', '0'] }),
    ]);
    const urls = [...coordinators.map(({ url }) => url), worker.url, `http://127.0.0.1:${scheduler.port}`];
    const query = await startPrometheus(context, urls);
    await team({ maxWidth: 10, maxLiveJobs: 10 });
    await admin().webhooks.set('chat', { url: `${worker.url}/nowhere` });
    await rig.submit({ task: 'savesOften', params: { steps: 1e6, stepMs: 50 } });
    await rig.submit({}, { 0: 'refuse' });
    // The schedule's first run never ends, so later triggers leave gaps.
    await rig.client.schedules.apply({ name: 'stuck', every: '1s', job: { task: 'nobody-has-this' } });

    const panels = JSON.parse(read('deploy/grafana/spotbatch.json')).panels.flatMap((panel) => panel.targets ?? []);
    const queries = panels.map(({ expr }) => expr.replaceAll('$team', '.*').replaceAll('$__rate_interval', '1m'));
    const named = new Set([...rules.map(({ expr }) => expr), ...queries].join().match(/spotbatch_\w+/g));
    expect(named.size).toBeGreaterThan(25);
    const empty = async (all: string[]) => {
      const results = await Promise.all(all.map(query));
      return all.filter((_, at) => results[at].length === 0);
    };
    const patiently = { timeout: 90_000, interval: 1000 };
    await expect.poll(() => empty([...named, ...queries]), patiently).toEqual([]);

    const alerts = async () => [...new Set((await query('ALERTS')).map(({ metric }) => metric.alertname))].sort();
    await expect
      .poll(alerts, patiently)
      .toEqual(
        ['DurationNearsInterval', 'JobFailed', 'OpenGap', 'WebhookFailing', 'WorkWithNoWorker'].map(
          (name) => `Spotbatch${name}`,
        ),
      );

    const manual = read('docs/monitoring.md');
    const served = (await query('count by (__name__) ({__name__=~"spotbatch_.*"})')).map(
      ({ metric }) => metric.__name__,
    );
    const bare = served.map((name) => name.replace(/^spotbatch_|_(bucket|sum|count)$/g, ''));
    expect(bare.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  });
});
