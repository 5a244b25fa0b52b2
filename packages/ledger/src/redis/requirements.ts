import { SpotbatchError } from '@spotbatch/protocol/errors';
import { plural } from '@spotbatch/protocol/wording';
import { KEYS } from '../keys.ts';
import type { Client } from './address.ts';
import { mastersOf, readInfo } from './info.ts';

const FORMAT_VERSION = 2;
/** A worker reports every two seconds. One that is silent for this long has also lost its default leases. */
const SILENT_MS = 10_000;

/**
 * Format 2 only adds to format 1, so no key is rewritten. But a worker of format 1 would give a new job's units
 * idempotency keys and checkpoints by index, so the number is raised only when all such workers have gone.
 */
async function leaveFormat1(client: Client, shown: string): Promise<void> {
  const [seconds] = await client.time();
  const workers = await client.zcount(`${KEYS.workers}:seen`, Number(seconds) * 1000 - SILENT_MS, '+inf');
  // Another service may have raised the number in the meantime, and then its workers were counted.
  if (workers > 0 && (await client.get(KEYS.format)) === '1') {
    throw new SpotbatchError(
      'bad_setting',
      `Redis at ${shown} holds state of format 1 (spotbatch 0.1), which cannot be upgraded while it is in use by ${plural(workers, 'worker')}. ` +
        `Stop all running services first. A worker that was killed counts for ${SILENT_MS / 1000} s more.`,
    );
  }
  await client.set(KEYS.format, FORMAT_VERSION);
}

/** Throws unless this Redis can keep our state safely, takes writes now, and holds no newer format. */
export async function checkRequirements(client: Client, shown: string, keepsFormat: boolean): Promise<void> {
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
  if (stored === 1) {
    if (!keepsFormat) await leaveFormat1(client, shown);
  } else if (stored !== FORMAT_VERSION) {
    throw new SpotbatchError(
      'newer_format',
      `Redis at ${shown} holds spotbatch state of format ${stored}, and this version reads format ${FORMAT_VERSION}. ` +
        'Upgrade spotbatch.',
    );
  }
}
