import { messageOf } from '@spotbatch/protocol/errors';
import { plural } from '@spotbatch/protocol/wording';
import type { Redis } from 'ioredis';
import { KEYS } from '../keys.ts';
import { Connection } from './connection.ts';
import { mastersOf, readInfo } from './info.ts';

const NEARLY_FULL = 0.8;
const SILENT = { info() {}, warn() {} };

export interface RedisReport {
  summary: string;
  /** What keeps spotbatch from working, each with its remedy. */
  faults: string[];
  /** What works today, and can lose jobs or stop them later. */
  risks: string[];
}

async function examineMaster(node: Redis): Promise<{ summary: string; risks: string[] }> {
  const info = await readInfo(node);
  const at = node.options.path ?? `${node.stream.remoteAddress}:${node.stream.remotePort}`;
  const replicas = Number(info.connected_slaves ?? 0);
  const fullness = Number(info.maxmemory) > 0 ? Number(info.used_memory) / Number(info.maxmemory) : 0;
  const risks = [
    info.aof_enabled === '0' &&
      `${at} keeps no append-only file, so a restart loses jobs and schedules since its last snapshot. Set appendonly yes.`,
    info.maxmemory_policy !== undefined &&
      info.maxmemory_policy !== 'noeviction' &&
      `${at} would evict keys once it has a memory limit. Set maxmemory-policy noeviction.`,
    fullness > NEARLY_FULL &&
      `${at} uses ${Math.round(fullness * 100)}% of its memory. Raise maxmemory, or give jobs a shorter retention.`,
    // INFO has this line only while min-replicas-to-write is in force.
    replicas >= 2 &&
      info.min_slaves_good_slaves === undefined &&
      `${at} takes writes when cut off from all its replicas, and a failover undoes those. Set min-replicas-to-write 1.`,
  ];
  const version = info.valkey_version ? `Valkey ${info.valkey_version}` : `Redis ${info.redis_version}`;
  return {
    summary: `${version} at ${at}, ${info.used_memory_human} used, ${plural(replicas, 'replica')}`,
    risks: risks.filter((risk) => risk !== false),
  };
}

/** Looks at a Redis as a service would use it. Throws, as a service would, if it cannot be used at all. */
export async function examineRedis(url: string): Promise<RedisReport> {
  const connection = await Connection.open({ url, log: SILENT, keepsFormat: true });
  const { client } = connection;
  const needs = {
    'run scripts': () => client.eval("return redis.call('TIME')", 1, KEYS.format),
    publish: () => client.publish(KEYS.format, ''),
    'wait for replicas': () => connection.durably(KEYS.format, async () => {}),
  };
  try {
    const faults: string[] = [];
    for (const [need, attempt] of Object.entries(needs)) {
      await attempt().catch((error: unknown) => {
        const isDenied = /NOPERM|ACL|can't run this command|unknown command/.test(messageOf(error));
        const remedy = isDenied ? ' Give the Redis user the rights that docs/teams.md lists.' : '';
        faults.push(`Cannot ${need} (${connection.explain(error).message}).${remedy}`);
      });
    }
    const masters = await Promise.all(mastersOf(client).map(examineMaster));
    const summary = masters.map((master) => master.summary).join('; ');
    return { summary, faults, risks: masters.flatMap((master) => master.risks) };
  } catch (error) {
    throw connection.explain(error);
  } finally {
    connection.close();
  }
}
