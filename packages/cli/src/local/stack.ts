import { randomBytes } from 'node:crypto';
import { closeSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createLogger, type Logger } from '@spotbatch/runtime';
import { DEFAULT_URL, Spotbatch } from '@spotbatch/sdk';
import type { RunningWorker, TaskSource } from '@spotbatch/worker';
import { spawnRunnerEarly } from '@spotbatch/worker/early';
import getPort from 'get-port';
import {
  prepareFolder,
  readSecrets,
  redisUrlOf,
  removeServices,
  type Secrets,
  writeSecrets,
  writeServices,
} from './folder.ts';
import { lockFolder, type Owner } from './lock.ts';
import { findRedis, startRedis } from './redis.ts';

const HOST = '127.0.0.1';

export interface StackOptions {
  dir: string;
  owner: Owner;
  /** Called once this process has locked the folder. Without this option nothing is logged. */
  openLog?: () => (service: string) => Logger;
  /** Whether `startWorker` is going to be called with a task file. */
  hasTaskFile?: boolean;
  port?: number | undefined;
  token?: string | undefined;
  checkpoints?: string | undefined;
  /** Gives up the wait for the folder. */
  signal?: AbortSignal;
}

export interface LocalWorkerOptions {
  tasks: TaskSource;
  reload?: boolean;
  concurrency?: number | undefined;
  drainTimeoutMs?: number | undefined;
}

/** A private Redis, a coordinator and for `dev` a scheduler, on the state in one folder. */
export interface Stack {
  client: Spotbatch;
  /** Starts a worker, which the caller must stop. */
  startWorker(options: LocalWorkerOptions): Promise<RunningWorker>;
}

async function secretsFor(dir: string): Promise<Secrets> {
  const kept = readSecrets(dir);
  const secrets = {
    token: kept?.token ?? randomBytes(32).toString('hex'),
    redisPassword: kept?.redisPassword ?? randomBytes(32).toString('hex'),
    redisPort: await getPort({ host: HOST, port: kept?.redisPort }),
  };
  writeSecrets(dir, secrets);
  return secrets;
}

/** The coordinator's port. `dev` takes the SDK's default port if it is free, and other commands take any port. */
function portFor({ owner, port }: StackOptions): Promise<number> | number {
  return port ?? (owner === 'dev' ? getPort({ host: HOST, port: Number(new URL(DEFAULT_URL).port) }) : 0);
}

/**
 * Runs `use` with the services up, and takes them down afterwards. If Redis ends first, this rejects without waiting
 * for `use`.
 */
export async function withStack<Value>(options: StackOptions, use: (stack: Stack) => Promise<Value>): Promise<Value> {
  const { dir, owner } = options;
  const program = findRedis();
  prepareFolder(dir);
  const lock = await lockFolder(dir, owner, options.signal);
  const undo: (() => unknown)[] = [() => closeSync(lock)];
  try {
    if (options.hasTaskFile) spawnRunnerEarly(owner === 'run');
    removeServices(dir);
    const loggerFor = options.openLog?.() ?? ((service: string) => createLogger(service, { write() {} }));
    const secrets = await secretsFor(dir);
    const { redisPort, redisPassword } = secrets;
    const redis = await startRedis({
      program,
      dir: join(dir, 'redis'),
      port: redisPort,
      password: redisPassword,
      lock,
    });
    undo.push(redis.stop);

    const token = options.token ?? secrets.token;
    const checkpoints = options.checkpoints ?? pathToFileURL(resolve(dir, 'checkpoints')).href;
    const shared = { redisUrl: redisUrlOf(secrets), checkpoints };
    const { startCoordinator } = await import('@spotbatch/coordinator');
    const address = { host: HOST, port: await portFor(options) };
    const tokens = { token, adminToken: process.env.SPOTBATCH_ADMIN_TOKEN };
    const coordinator = await startCoordinator({ ...shared, ...address, ...tokens, log: loggerFor('coordinator') });
    undo.push(coordinator.stop);

    // A `run` or a query ends too soon to finish a schedule's runs, so it gets no scheduler.
    if (owner === 'dev') {
      const { startScheduler } = await import('@spotbatch/scheduler');
      undo.push((await startScheduler({ redisUrl: shared.redisUrl, log: loggerFor('scheduler') })).stop);
    }

    if (owner !== 'query') {
      const port = Number(new URL(coordinator.url).port || 80);
      writeServices(dir, { owner, pid: process.pid, port, token, redisPort, redisPassword, checkpoints });
      undo.push(() => removeServices(dir));
    }
    const stack: Stack = {
      client: new Spotbatch({ url: coordinator.url, token, allowLargeNumbers: true }),
      async startWorker(settings) {
        const { startWorker } = await import('@spotbatch/worker');
        return startWorker({ ...shared, ...settings, fleet: 'local', log: loggerFor('worker') });
      },
    };
    return await Promise.race([use(stack), redis.ended.then((error) => Promise.reject(error))]);
  } finally {
    for (const step of undo.reverse()) await step();
  }
}
