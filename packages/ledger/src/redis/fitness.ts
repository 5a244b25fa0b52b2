import { SpotbatchError } from '@spotbatch/protocol/errors';
import { KEYS } from '../keys.ts';
import type { Client } from './address.ts';
import { mastersOf, readInfo } from './info.ts';

const FORMAT_VERSION = 1;

/** Throws unless this Redis can keep our state safely, takes writes now, and holds no newer format. */
export async function checkFitness(client: Client, shown: string): Promise<void> {
  for (const node of mastersOf(client)) {
    const info = await readInfo(node);
    if (Number.parseInt(info.redis_version ?? '', 10) < 7) {
      throw new SpotbatchError('bad_setting', `Redis at ${shown} is version ${info.redis_version}. Use 7.0 or later.`);
    }
    if (Number(info.maxmemory) > 0 && info.maxmemory_policy !== 'noeviction') {
      throw new SpotbatchError(
        'bad_setting',
        `Redis at ${shown} may evict keys, which would lose jobs: its maxmemory-policy is ${info.maxmemory_policy}. ` +
          'Set maxmemory-policy to noeviction.',
      );
    }
  }
  // A write, even one that changes nothing, is refused by a replica and by a Redis that is full.
  const stored = Number((await client.set(KEYS.format, FORMAT_VERSION, 'NX', 'GET')) ?? FORMAT_VERSION);
  if (stored !== FORMAT_VERSION) {
    throw new SpotbatchError(
      'newer_format',
      `Redis at ${shown} holds spotbatch state of format ${stored}, and this version reads format ${FORMAT_VERSION}. ` +
        'Upgrade spotbatch.',
    );
  }
}
