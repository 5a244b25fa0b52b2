import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, type Redis } from 'ioredis';
import type { Client } from './address.ts';

export const mastersOf = (client: Client): Redis[] => (client instanceof Cluster ? client.nodes('master') : [client]);

/** `INFO` rather than `CONFIG`, which managed services forbid. */
export async function readInfo(node: Redis, ...sections: string[]): Promise<Record<string, string | undefined>> {
  // The client does not hold INFO back during a handshake, and if that fails, neither answers nor resends it.
  while (node.status === 'connect') await sleep(10);
  const text = await node.info(...sections);
  return Object.fromEntries([...text.matchAll(/^(\w+):(.*?)\r?$/gm)].map(([, name, value]) => [name, value]));
}
