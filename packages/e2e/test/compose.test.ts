// Needs no Docker engine: Compose resolves the file, and these tests read what it would have started.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDuration } from '@spotbatch/protocol/duration';
import { findProgram, startProcess } from '@spotbatch/testbed';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';

const ROOT = join(import.meta.dirname, '../../..');
const SECRETS = {
  REDIS_PASSWORD: 'for-redis',
  S3_SECRET_KEY: 'for-s3',
  SPOTBATCH_ADMIN_TOKEN: 'for-admin',
  SPOTBATCH_METRICS_TOKEN: 'for-metrics',
};

function composeAvailable(): boolean {
  if (findProgram('docker-compose')) return true;
  const missing = 'docker-compose is not on PATH. `node scripts/main.js provide docker-compose` installs it.';
  if (process.env.CI) throw new Error(missing);
  process.stderr.write(`\n*** SKIPPING THE TESTS THAT NEED COMPOSE. ${missing} ***\n\n`);
  return false;
}

async function resolveFile(env) {
  const args = ['--env-file', '/dev/null', '--profile', 'cli', 'config', '--format', 'json'];
  const run = startProcess(findProgram('docker-compose'), args, { cwd: ROOT, env });
  return { ...(await run.exited), stdout: run.stdout, stderr: run.stderr };
}

describe.skipIf(!composeAvailable())('docker-compose.yml', () => {
  let services;
  const after = (service, flag) => services[service].command[services[service].command.indexOf(flag) + 1];
  beforeAll(async () => {
    const { code, stdout, stderr } = await resolveFile(SECRETS);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    ({ services } = JSON.parse(stdout));
  });

  test.for(Object.keys(SECRETS))('has no built-in %s', async (name) => {
    const { code, stderr } = await resolveFile({ ...SECRETS, [name]: '' });
    expect(code).not.toBe(0);
    expect(stderr).toContain(`${name} is missing a value: set it in .env`);
  });

  test('gives each secret only to the services that use it', () => {
    const holders = (secret) => Object.keys(services).filter((name) => JSON.stringify(services[name]).includes(secret));
    expect(holders('for-admin')).toEqual(['cli', 'coordinator']);
    expect(holders('for-s3')).toEqual(['cli', 'coordinator', 's3', 'worker']);
    expect(holders('for-redis')).toEqual(['cli', 'coordinator', 'redis', 'scheduler', 'worker']);
  });

  test('publishes the API and Prometheus, on loopback, and nothing else', () => {
    const published = Object.values(services).flatMap(({ ports = [] }) => ports);
    expect(published.map((port) => `${port.host_ip}:${port.published}`)).toEqual(['127.0.0.1:7420', '127.0.0.1:9090']);
  });

  test('checks the health of every service, and lets a worker finish its drain', () => {
    for (const [name, service] of Object.entries(services).filter(([name]) => name !== 'cli')) {
      expect(service, name).toMatchObject({
        healthcheck: { test: expect.any(Array) },
        stop_grace_period: expect.any(String),
      });
    }
    const drainMs = parseDuration(after('worker', '--drain-timeout'));
    expect(parseDuration(services.worker.stop_grace_period)).toBeGreaterThan(drainMs);
  });

  test('has a Redis that keeps what it is given', () => {
    const settings = ['--appendonly', '--maxmemory-policy', '--requirepass'].map((flag) => after('redis', flag));
    expect(settings).toEqual(['yes', 'noeviction', 'for-redis']);
  });

  test('mounts files that exist, and scrapes each service with the shipped rules', () => {
    const mounts = Object.values(services).flatMap(({ volumes = [] }) => volumes.filter(({ type }) => type === 'bind'));
    const sourceOf = (path) => mounts.find(({ target }) => target === path).source;
    expect(existsSync(join(sourceOf('/app/tasks'), 'tasks.ts'))).toBe(true);
    const config = parse(readFileSync(sourceOf('/etc/prometheus/prometheus.yml'), 'utf8'));
    const rules = config.rule_files.map((file) => sourceOf(`/etc/prometheus/${file}`));
    expect(rules).toEqual([join(ROOT, 'deploy/prometheus/alerts.yml')]);

    const [{ names, port }] = config.scrape_configs[0].dns_sd_configs;
    expect(names).toEqual(['coordinator', 'scheduler', 'worker']);
    for (const name of names) {
      expect(after(name, '--port')).toBe(String(port));
      expect(services[name].healthcheck.test.at(-1)).toContain(`:${port}/readyz`);
    }
  });
});
