import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { freePort } from './ports.ts';
import { type RedisOptions, type RedisServer, startRedis } from './redis.ts';
import { tempDir } from './temp-dir.ts';
import { until } from './until.ts';

export const LAYOUTS = ['single', 'sentinel', 'cluster'] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface DeploymentOptions extends Pick<RedisOptions, 'appendOnly' | 'args'> {
  /** SPOTBATCH_TEST_REDIS sets the default, which is otherwise one Redis. */
  layout?: Layout;
  /** For each of a cluster's three masters. A master under Sentinel always has two. */
  replicas?: 0 | 1;
}

export interface RedisDeployment {
  layout: Layout;
  url: string;
  /** All servers that hold data, which Sentinels do not. */
  servers: RedisServer[];
  /** `url`, for a client that reaches each of `servers` at another port. */
  urlThrough(ports: number[]): string;
  masters(): Promise<RedisServer[]>;
  /** Whether another server has become master in this server's place, and every Sentinel says so. */
  isReplacedAsMaster(server: RedisServer): Promise<boolean>;
  /** Resolves once every server has its role, and every replica has caught up. */
  untilHealthy(): Promise<void>;
  /** Crashes every server that holds data. */
  kill(): Promise<void>;
  restart(): Promise<void>;
  stop(): Promise<void>;
}

const MASTER_NAME = 'spotbatch';
const SLOTS = 16_384;
const DOWN_AFTER_MS = 2000;

/** One command on a connection of its own, so that it works whatever has become of the server since the last. */
export async function ask<Reply = string>(server: { port: number }, ...command: (string | number)[]): Promise<Reply> {
  const options = { host: '127.0.0.1', port: server.port, retryStrategy: null, enableReadyCheck: false };
  const client = new Redis({ ...options, commandTimeout: 10_000, protocol: 2 }).on('error', () => {});
  try {
    return (await client.call(...(command as [string]))) as Reply;
  } finally {
    client.disconnect();
  }
}

const several = <Thing>(count: number, make: () => Promise<Thing>) => Promise.all(Array.from({ length: count }, make));
const hosts = (ports: number[]) => ports.map((port) => `127.0.0.1:${port}`).join(',');
const portsOf = (servers: RedisServer[]) => servers.map(({ port }) => port);

async function startCluster({ replicas = 0, args = [], ...options }: DeploymentOptions): Promise<RedisServer[]> {
  const servers = await several(3 + 3 * replicas, async () => {
    const bus = await freePort();
    const own = ['--cluster-enabled', 'yes', '--cluster-port', String(bus)];
    // With no replica to take over, a short timeout would only turn a busy machine into an outage.
    own.push('--cluster-node-timeout', String(replicas ? DOWN_AFTER_MS : 15_000));
    own.push('--cluster-replica-validity-factor', '0');
    return Object.assign(await startRedis({ ...options, args: [...own, ...args] }), { bus });
  });
  const masters = servers.slice(0, 3);
  for (const [at, master] of masters.entries()) {
    const [first = 0, next = 0] = [at, at + 1].map((third) => Math.floor((third * SLOTS) / 3));
    await ask(master, 'CLUSTER', 'ADDSLOTSRANGE', first, next - 1);
    await ask(master, 'CLUSTER', 'SET-CONFIG-EPOCH', at + 1);
  }
  for (const [at, server] of servers.entries()) {
    for (const { port, bus } of servers.slice(0, at)) await ask(server, 'CLUSTER', 'MEET', '127.0.0.1', port, bus);
  }
  for (const [at, replica] of servers.slice(3).entries()) {
    const id = await ask(masters[at] as RedisServer, 'CLUSTER', 'MYID');
    await until(() => ask(replica, 'CLUSTER', 'REPLICATE', id), { what: 'a replica to know its master' });
  }
  return servers;
}

function startSentinel(master: RedisServer): Promise<RedisServer> {
  const sentinelFile = join(tempDir('sentinel'), 'sentinel.conf');
  const settings = [
    `monitor ${MASTER_NAME} 127.0.0.1 ${master.port} 2`,
    `down-after-milliseconds ${MASTER_NAME} ${DOWN_AFTER_MS}`,
    `failover-timeout ${MASTER_NAME} ${2 * DOWN_AFTER_MS}`,
  ];
  writeFileSync(sentinelFile, settings.map((line) => `sentinel ${line}\n`).join(''));
  return startRedis({ sentinelFile });
}

/** Redis as it is deployed, on loopback: one server, a master and two replicas under Sentinel, or a cluster. */
export async function startDeployment(options: DeploymentOptions = {}): Promise<RedisDeployment> {
  const { layout = (process.env.SPOTBATCH_TEST_REDIS || 'single') as Layout, ...rest } = options;
  if (!LAYOUTS.includes(layout)) throw new Error(`The layout "${layout}" is not one of ${LAYOUTS.join(', ')}.`);
  const servers = layout === 'cluster' ? await startCluster(rest) : [await startRedis(rest)];
  const first = servers[0] as RedisServer;
  const sentinels: RedisServer[] = [];

  const roles = () => Promise.all(servers.map((server) => ask(server, 'INFO', 'replication').catch(() => '')));
  const masters = () => roles().then((infos) => servers.filter((_, at) => infos[at]?.includes('role:master')));
  const masterCount = layout === 'cluster' ? 3 : 1;
  const hasReplicated = async () => {
    const linked = (await roles()).filter((info) => info.includes('master_link_status:up'));
    return linked.length === servers.length - masterCount;
  };
  const hasQuorum = async (sentinel: RedisServer) =>
    (await ask(sentinel, 'INFO', 'sentinel')).includes('status=ok') &&
    (await ask(sentinel, 'SENTINEL', 'CKQUORUM', MASTER_NAME)).includes('3 usable');
  const isServing = async (node: RedisServer) => (await ask(node, 'CLUSTER', 'INFO')).includes('cluster_state:ok');
  async function untilHealthy() {
    await until(hasReplicated, { what: 'every replica to catch up', intervalMs: 100 });
    for (const sentinel of sentinels) await until(() => hasQuorum(sentinel), { intervalMs: 100 });
    for (const node of layout === 'cluster' ? servers : []) await until(() => isServing(node), { intervalMs: 100 });
  }

  if (layout === 'sentinel') {
    servers.push(...(await several(2, () => startRedis({ ...rest, replicaOf: first }))));
    await untilHealthy();
    sentinels.push(...(await several(3, () => startSentinel(first))));
  }
  await untilHealthy();

  function urlThrough(ports: number[]): string {
    if (layout === 'single') return `redis://${hosts(ports)}`;
    const moved = servers.flatMap(({ port }, at) =>
      port === ports[at] ? [] : [`nat=${hosts([port])}=${hosts(ports.slice(at, at + 1))}`],
    );
    const query = moved.length > 0 ? `?${moved.join('&')}` : '';
    const address = layout === 'cluster' ? hosts(ports) : `${hosts(portsOf(sentinels))}/${MASTER_NAME}`;
    return `redis+${layout}://${address}${query}`;
  }
  const all = async (steps: Promise<void>[]) => void (await Promise.all(steps));

  return {
    layout,
    url: urlThrough(portsOf(servers)),
    servers,
    urlThrough,
    masters,
    async isReplacedAsMaster(server) {
      const named = sentinels.map((sentinel) =>
        ask<string[]>(sentinel, 'SENTINEL', 'GET-MASTER-ADDR-BY-NAME', MASTER_NAME),
      );
      const others = (await masters()).filter((master) => master !== server);
      return (
        others.length === masterCount && (await Promise.all(named)).every(([, port]) => Number(port) !== server.port)
      );
    },
    untilHealthy,
    kill: () => all(servers.map((server) => server.kill())),
    restart: () => all(servers.map((server) => server.restart())),
    stop: () => all([...sentinels, ...servers].map((server) => server.kill())),
  };
}
