import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ask, proxyDeployment, startDeployment } from '@spotbatch/testbed';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { System } from '../../src/system.ts';
import { TestJob } from './job.ts';

export const TASKS = join(import.meta.dirname, 'tasks.ts');

/** A Redis, a coordinator, and whatever a test adds. All that depends on how Redis is deployed is in this class. */
export class Rig {
  redis;
  system: System;
  coordinator;
  /** The worker that `useRig` starts for all tests. */
  sharedWorker;
  #jobs = 0;
  #cleanUps = [];

  get client() {
    return this.coordinator.client;
  }

  async start(redisOptions = {}) {
    this.redis = await startDeployment(redisOptions);
    this.system = new System({ SPOTBATCH_REDIS_URL: this.redis.url });
    this.system.env.RECORDS = this.system.dir;
    this.system.env.SPOTBATCH_CHECKPOINTS = pathToFileURL(join(this.system.dir, 'checkpoints')).href;
    await this.startCoordinator();
  }

  /** The rig's client talks to this one from now on. */
  async startCoordinator(options?) {
    this.coordinator = await this.system.coordinator(options);
    return this.coordinator;
  }

  /** A worker that is killed when the test ends, unless it is to `stay`. */
  async worker(concurrency: number, { stay = false, ...options } = {}) {
    const worker = await this.system.worker(TASKS, concurrency, options);
    if (!stay) this.#cleanUps.push(worker.kill);
    return worker;
  }

  /** A fault proxy in front of Redis. `env` sends a process through it. */
  async proxy() {
    const proxy = await proxyDeployment(this.redis);
    this.#cleanUps.push(proxy.stop);
    return { proxy, env: { SPOTBATCH_REDIS_URL: proxy.url } };
  }

  /** Prepares a job's folder of orders and records, without submitting the job. */
  job(orders = {}): TestJob {
    return new TestJob(this, `job-${++this.#jobs}-of-test`, orders);
  }

  /** The task is `shortLease`, and there is no backoff, unless the spec says otherwise. */
  async submit(spec = {}, orders = {}): Promise<TestJob> {
    const job = this.job(orders);
    await this.client.submit({ id: job.id, task: 'shortLease', backoff: 0, ...spec });
    return job;
  }

  /**
   * Runs a small job through coordinator, queue and worker. Anything that the services were about to do unprompted has
   * happened by then, so a test can go on to check that something did not happen.
   */
  async roundTrip(): Promise<void> {
    await (await this.submit()).finishes();
  }

  /** Runs a command on every Redis master, and gives the replies. */
  async onMasters(command: string, ...args: string[]) {
    return Promise.all((await this.redis.masters()).map((master) => ask(master, command, ...args)));
  }

  async keys(pattern = '*'): Promise<string[]> {
    return (await this.onMasters('KEYS', pattern)).flat().sort();
  }

  /** Every key whose name or contents hold this text. */
  async keysMentioning(text: string, pattern = '*'): Promise<string[]> {
    const READS = {
      string: ['GET'],
      hash: ['HGETALL'],
      set: ['SMEMBERS'],
      list: ['LRANGE', 0, -1],
      zset: ['ZRANGE', 0, -1],
      stream: ['XRANGE', '-', '+'],
      none: ['EXISTS'],
    };
    const found = [];
    await this.#eachKey(pattern, async (master, key) => {
      const [command, ...args] = READS[await ask(master, 'TYPE', key)];
      if (JSON.stringify([key, await ask(master, command, key, ...args)]).includes(text)) found.push(key);
    });
    return found.sort();
  }

  /** The texts under the keys that match. */
  async valuesOf(pattern: string): Promise<string[]> {
    const values = [];
    await this.#eachKey(pattern, async (master, key) => values.push(await ask(master, 'GET', key)));
    return values;
  }

  deleteKeys(pattern: string): Promise<void> {
    return this.#eachKey(pattern, (master, key) => ask(master, 'DEL', key));
  }

  async #eachKey(pattern: string, action): Promise<void> {
    for (const master of await this.redis.masters()) {
      await Promise.all((await ask(master, 'KEYS', pattern)).map((key) => action(master, key)));
    }
  }

  /** Ends what a test left behind, so that the next can use the same servers. */
  async tidy(): Promise<void> {
    for (const cleanUp of this.#cleanUps.splice(0)) await cleanUp();
    if (!this.coordinator.alive) await this.startCoordinator();
    for await (const job of this.client.jobs({ state: ['pending', 'running', 'paused'] }))
      await this.client.cancel(job);
  }

  async stop(): Promise<void> {
    await this.system?.stop();
    for (const cleanUp of this.#cleanUps) await cleanUp();
    await this.redis?.stop();
  }
}

/** One rig for the tests of a file or a describe block, which run in turn. With `concurrency` they share a worker. */
export function useRig(concurrency?: number): Rig {
  const rig = new Rig();
  beforeAll(async () => {
    await rig.start();
    if (concurrency) rig.sharedWorker = await rig.worker(concurrency, { stay: true });
  });
  beforeEach(({ onTestFailed }) => {
    onTestFailed(() => console.error(rig.system.logs()));
    return () => rig.tidy();
  });
  afterAll(() => rig.stop());
  return rig;
}

/** A rig for one test, which may break it. */
export async function ownRig({ onTestFailed, onTestFinished }, redisOptions = {}): Promise<Rig> {
  const rig = new Rig();
  onTestFinished(() => rig.stop());
  onTestFailed(() => console.error(rig.system?.logs()));
  await rig.start(redisOptions);
  return rig;
}
