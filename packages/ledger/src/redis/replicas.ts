import { SpotbatchError } from '@spotbatch/protocol/errors';
import slotOf from 'cluster-key-slot';
import { Cluster, type Redis } from 'ioredis';
import type { Client } from './address.ts';
import { readInfo } from './info.ts';

const COUNT_IS_FRESH_MS = 1000;
const WAIT_MS = 2000;

interface Master {
  replicas: Promise<number>;
  countedAt: number;
  /** Rises whenever the connection breaks, after which it may lead to another server. */
  breaks: number;
  /** WAIT blocks its connection, so it has one of its own. */
  side?: Redis;
}

/** With min-replicas-to-write, a master has a replica whenever it takes a write, even if INFO showed none. */
function countReplicas(info: Record<string, string | undefined>): number {
  const online = Object.values(info).filter((line) => line?.includes('state=online')).length;
  return Math.max(online, 'min_slaves_good_slaves' in info ? 1 : 0);
}

/** Waits for writes to reach the replicas of the master that took them. */
export class Replicas {
  readonly #client: Client;
  readonly #masters = new Map<Redis, Master>();

  constructor(client: Client) {
    this.#client = client;
  }

  /** Runs `step`, which must be safe to replay, and returns once all that it wrote or saw at `key` is replicated. */
  async durably<T>(key: string, step: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      const node = this.#nodeOf(key);
      const master = node && this.#masterOf(node);
      const breaks = master?.breaks;
      const [result, replicas] = await Promise.all([step(), master?.replicas]);
      if (replicas === 0) return result;
      if (node && master && replicas) await this.#wait(node, master, key, replicas);
      // After a failover the wait says nothing of a write that the old master took.
      if (node && node === this.#nodeOf(key) && breaks === master?.breaks) return result;
      if (tries === 3) throw new SpotbatchError('unavailable', 'Redis keeps changing its master. Try again shortly.');
    }
  }

  close(): void {
    for (const master of this.#masters.values()) master.side?.disconnect();
  }

  async #wait(node: Redis, master: Master, key: string, replicas: number): Promise<void> {
    master.side ??= node
      .duplicate({ lazyConnect: false, retryStrategy: () => 200, maxRetriesPerRequest: 1 })
      .on('error', () => {})
      .on('close', () => master.breaks++);
    // WAIT covers the stream up to its own connection's last write, so it needs one, on the same shard.
    const [, reached] = await Promise.all([
      master.side.set(`${key}:barrier`, '', 'PX', 1),
      master.side.wait(replicas, WAIT_MS),
    ]);
    if (reached >= replicas) return;
    master.countedAt = Number.NEGATIVE_INFINITY;
    throw new SpotbatchError(
      'unavailable',
      `Only ${reached} of ${replicas} Redis replicas confirmed the write within ${WAIT_MS} ms. Try again shortly.`,
    );
  }

  #nodeOf(key: string): Redis | undefined {
    const client = this.#client;
    if (!(client instanceof Cluster)) return client;
    const owner = client.slots[slotOf(key)]?.[0];
    return client.nodes('master').find(({ options }) => `${options.host}:${options.port}` === owner);
  }

  #masterOf(node: Redis): Master {
    const known = this.#masters.get(node);
    const master = known ?? { replicas: Promise.resolve(0), countedAt: Number.NEGATIVE_INFINITY, breaks: 0 };
    if (!known) {
      this.#masters.set(node, master);
      node.on('close', () => {
        master.breaks++;
        master.countedAt = Number.NEGATIVE_INFINITY;
      });
      node.once('end', () => {
        master.side?.disconnect();
        this.#masters.delete(node);
      });
    }
    if (performance.now() - master.countedAt > COUNT_IS_FRESH_MS) {
      master.countedAt = performance.now();
      master.replicas = readInfo(node, 'replication').then(countReplicas, (error) => {
        master.countedAt = Number.NEGATIVE_INFINITY;
        throw error;
      });
    }
    return master;
  }
}
