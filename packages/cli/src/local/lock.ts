import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { tryLock } from 'fs-native-extensions';
import { note } from '../terminal/output.ts';
import { findServices, LOCK } from './folder.ts';

const POLL_MS = 50;
const QUIET_MS = 2000;

export type Owner = 'dev' | 'run' | 'query';

/**
 * Locks the folder, and returns the descriptor that holds the lock. The kernel releases the lock when its holders die,
 * however they die, and never while one is only suspended. A `run` or a query that holds the lock is waited for. A
 * `dev` never ends by itself, so it causes an error.
 */
export async function lockFolder(dir: string, owner: Owner, signal: AbortSignal | undefined): Promise<number> {
  const descriptor = openSync(join(dir, LOCK), 'a');
  const tellAtMs = performance.now() + QUIET_MS;
  let hasTold = false;
  try {
    while (!tryLock(descriptor)) {
      const holder = findServices(dir);
      if (holder && (holder.owner === 'dev' || owner === 'query')) {
        const use = owner === 'run' ? 'Give it the job with `spotbatch submit --wait`' : 'Use that one';
        const remedy = `${use}, stop it, or keep this one apart with --dir FOLDER.`;
        const message = `spotbatch ${holder.owner} already runs in ${dir} (process ${holder.pid}, ${holder.url}). ${remedy}`;
        throw new SpotbatchError('conflict', message);
      }
      if (!hasTold && (holder || performance.now() > tellAtMs)) {
        hasTold = true;
        const other = holder ? `spotbatch run (process ${holder.pid})` : 'another spotbatch command';
        note(`Waiting for ${other}, which is using ${dir}. To go side by side, add --dir FOLDER.`);
      }
      await sleep(POLL_MS, undefined, { signal });
    }
    return descriptor;
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}
