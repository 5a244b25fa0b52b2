import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { System } from '@spotbatch/e2e';
import { Spotbatch } from '@spotbatch/sdk';
import { freePort, proxyDeployment, startDeployment, startProxy, startS3, until } from '@spotbatch/testbed';

const TASKS = join(import.meta.dirname, 'tasks.js');
const PRELOAD = new URL('preload.js', import.meta.url);
const CAST = { coordinator: 2, scheduler: 2, worker: 3 };

/** One process of the deployment, behind proxies of its own, which comes back when it is told to. */
class Service {
  /** Whether a fault has it now. */
  isBusy = false;
  /** Each process that it has been. */
  lives = [];
  #world;
  #skewFile;
  #unaskedDeaths = 0;

  static async start(world, kind, number) {
    const service = Object.assign(new Service(), { kind, name: `${kind} ${number}`, port: await freePort() });
    service.#world = world;
    service.#skewFile = join(world.system.dir, `skew-${kind}-${number}`);
    service.redisProxy = await proxyDeployment(world.redis);
    service.s3Proxy = await startProxy(world.s3.endpoint);
    service.skew(0);
    await service.revive();
    return service;
  }

  get process() {
    return this.lives.at(-1);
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
    if (!this.process.alive) this.#unaskedDeaths++;
    await this.process[how]();
  }

  /** A fault may make a service warn and wait, but never crash or meet an error that it did not expect. */
  *troubles() {
    if (this.#unaskedDeaths > 0 || !this.process.alive) yield `${this.name} died unasked`;
    for (const { output } of this.lives) {
      for (const [line] of output.matchAll(/^\{"level":[56]0.*/gm)) yield `${this.name} logged ${line}`;
    }
  }

  /** As a supervisor would, it tries again for as long as the process refuses to start for want of Redis. */
  async revive() {
    const own = this.kind === 'worker' ? [TASKS, '--concurrency', '12', '--drain-timeout', '3s'] : [];
    const env = {
      SPOTBATCH_REDIS_URL: this.redisProxy.url,
      AWS_ENDPOINT_URL_S3: this.s3Proxy.url,
      CHAOS_SKEW_FILE: this.#skewFile,
      NODE_OPTIONS: `--import ${PRELOAD}`,
    };
    const start = async () => {
      this.lives.push(this.#world.system.launch([this.kind, ...own, '--port', String(this.port)], { env }));
      return this.process.printed(/"msg":"(ready|listening)"/);
    };
    await until(start, { what: `${this.name} to start`, timeoutMs: 120_000, intervalMs: 500 });
  }
}

/** Everything that runs: Redis, S3 and the services. */
export class World {
  services = [];
  /** Spans of time in which a failover may have undone writes. */
  failovers = [];
  /** Whether a fault has Redis now. */
  isBusy = false;

  async start({ layout, without }) {
    const args = layout === 'sentinel' ? ['--min-replicas-to-write', '1'] : [];
    const starting = [startDeployment({ layout, replicas: 1, appendOnly: true, args }), startS3()];
    [this.redis, this.s3] = await Promise.all(starting);
    this.system = new System({ ...this.s3.env, SPOTBATCH_CHECKPOINTS: this.s3.url, CHAOS_WITHOUT: without });
    this.recordsFile = join(this.system.dir, 'records.jsonl');
    this.system.env.CHAOS_RECORDS = this.recordsFile;
    writeFileSync(this.recordsFile, '');
    for (const [kind, count] of Object.entries(CAST)) {
      const cast = Array.from({ length: count }, (_, at) => Service.start(this, kind, at + 1));
      this.services.push(...(await Promise.all(cast)));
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
