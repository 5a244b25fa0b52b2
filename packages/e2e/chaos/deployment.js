import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { System } from '@spotbatch/e2e';
import { Spotbatch } from '@spotbatch/sdk';
import { freePort, proxyDeployment, startDeployment, startProxy, startS3, until } from '@spotbatch/testbed';
import { endWorker } from './child-processes.js';

const TASKS = join(import.meta.dirname, 'tasks.js');
const PRELOAD = new URL('preload.js', import.meta.url);
const SERVICE_COUNTS = { coordinator: 2, scheduler: 2, worker: 3 };

/** One process of the deployment, behind proxies of its own, which can be ended and launched again. */
class Service {
  /** Whether its latest process has finished starting, and has not been told to end. */
  isReady = false;
  /** One for each launch. */
  processes = [];
  #deployment;
  #skewFile;
  #errorsAtEnd = [];

  static async start(deployment, kind, number) {
    const service = Object.assign(new Service(), { kind, name: `${kind} ${number}`, port: await freePort() });
    service.#deployment = deployment;
    service.#skewFile = join(deployment.system.dir, `skew-${kind}-${number}`);
    service.redisProxy = await proxyDeployment(deployment.redis);
    service.s3Proxy = await startProxy(deployment.s3.endpoint);
    service.skew(0);
    await service.launch();
    return service;
  }

  get process() {
    return this.processes.at(-1);
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  skew(ms) {
    writeFileSync(`${this.#skewFile}.new`, String(ms));
    renameSync(`${this.#skewFile}.new`, this.#skewFile);
  }

  /** Ends the process with `kill` or `stop`. */
  async end(how) {
    this.isReady = false;
    if (!this.process.alive) this.#errorsAtEnd.push(`${this.name} died unasked`);
    else if (this.kind !== 'worker') await this.process[how]();
    else {
      for (const pid of await endWorker(this.process, how)) {
        const fault = pid === this.process.pid ? 'never exited' : `was outlived by its process ${pid}`;
        this.#errorsAtEnd.push(`${this.name} (pid ${this.process.pid}) ${fault} after "${how}"`);
      }
    }
  }

  /**
   * For a service that has been ended. A fault may make it warn and wait, but never crash, leave a process behind, or log an
   * error other than the death of a runner that the run killed.
   */
  *unexpectedErrors() {
    yield* this.#errorsAtEnd;
    for (const { output } of this.processes) {
      for (const [line] of output.matchAll(/^\{"level":[56]0.*/gm)) {
        const isExpected = ({ name, child }) =>
          name === 'kill runner' && line.includes(`"runner":${child},`) && line.includes('"msg":"a runner crashed"');
        if (!this.#deployment.faults.some(isExpected)) yield `${this.name} logged ${line}`;
      }
    }
  }

  /** As a supervisor would, it tries again for as long as the process refuses to start for want of Redis. */
  async launch() {
    const own = this.kind === 'worker' ? [TASKS, '--concurrency', '12', '--drain-timeout', '3s'] : [];
    const env = {
      SPOTBATCH_REDIS_URL: this.redisProxy.url,
      AWS_ENDPOINT_URL_S3: this.s3Proxy.url,
      CHAOS_SKEW_FILE: this.#skewFile,
      NODE_OPTIONS: `--import ${PRELOAD}`,
    };
    const start = async () => {
      this.processes.push(this.#deployment.system.launch([this.kind, ...own, '--port', String(this.port)], { env }));
      return this.process.printed(/"msg":"(ready|listening)"/);
    };
    await until(start, { what: `${this.name} to start`, timeoutMs: 120_000, intervalMs: 500 });
    this.isReady = true;
  }
}

/** Everything that runs: Redis, S3 and the services. */
export class Deployment {
  services = [];
  /** Spans of time in which a failover may have undone writes. */
  failovers = [];
  /** Each fault so far: its `name`, `from` and `to`, its traits, and the pids of the `service` and `child` that it hit. */
  faults = [];
  /** What has a fault now: services, the pids of their children, and for Redis this object. */
  busyTargets = new Set();

  async start({ layout, without }) {
    const args = layout === 'sentinel' ? ['--min-replicas-to-write', '1'] : [];
    const starting = [startDeployment({ layout, replicas: 1, appendOnly: true, args }), startS3()];
    [this.redis, this.s3] = await Promise.all(starting);
    this.system = new System({ ...this.s3.env, SPOTBATCH_CHECKPOINTS: this.s3.url, CHAOS_WITHOUT: without });
    this.recordsFile = join(this.system.dir, 'records.jsonl');
    this.system.env.CHAOS_RECORDS = this.recordsFile;
    writeFileSync(this.recordsFile, '');
    for (const [kind, count] of Object.entries(SERVICE_COUNTS)) {
      const launching = Array.from({ length: count }, (_, at) => Service.start(this, kind, at + 1));
      this.services.push(...(await Promise.all(launching)));
    }
    this.clients = this.all('coordinator').map(({ url }) => new Spotbatch({ url, token: this.system.token }));
  }

  all(kind) {
    return this.services.filter((service) => service.kind === kind);
  }

  async stop() {
    await this.system?.stop();
    const proxies = this.services.flatMap(({ redisProxy, s3Proxy }) => [redisProxy, s3Proxy]);
    await Promise.all([this.redis, this.s3, ...proxies].map((server) => server?.stop()));
  }
}
