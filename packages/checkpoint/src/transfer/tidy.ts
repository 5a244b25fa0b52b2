import { isDamage } from '../errors.ts';
import { markerKey, temporaryKey, type UnitAddress } from '../layout.ts';
import { type CheckpointRef, FORMAT } from '../ref.ts';
import type { Store } from '../stores/store.ts';
import { filesIn, readIndex } from './file-index.ts';

export interface TidyJob {
  address: UnitAddress;
  /** Committed, and perhaps not yet marked. */
  unmarked: CheckpointRef[];
  /** Final keys whose temporary copies are no longer needed. */
  written: string[];
  /** What the ledger answered to a commit, and the checkpoints that had left its list by then. */
  kept: CheckpointRef[];
  dropped: CheckpointRef[];
}

/** Records beside a checkpoint that it was committed, for a reader that has no ledger. */
export function mark(store: Store, address: UnitAddress, ref: CheckpointRef, signal?: AbortSignal): Promise<void> {
  const { team, job, incarnation, unit } = address;
  const marker = JSON.stringify({ team, job, incarnation, unit, checkpoint: ref });
  return store.put(markerKey(ref.key), Buffer.from(`${marker}\n`), signal);
}

export const ownKeys = (ref: CheckpointRef) => [markerKey(ref.key), ref.key, ...(ref.files ? [ref.files.key] : [])];

/** The keys of the files that these checkpoints refer to. Not `complete` if one of their indexes cannot be read. */
export async function fileKeys(store: Store, refs: CheckpointRef[], signal?: AbortSignal) {
  const keys = new Set<string>();
  let complete = true;
  for (const { format, files } of refs) {
    try {
      if (format > FORMAT) complete = false;
      else if (files) for (const { key } of filesIn(await readIndex(store, files, signal))) keys.add(key);
    } catch (error) {
      if (!isDamage(error)) throw error;
      complete = false;
    }
  }
  return { keys, complete };
}

/**
 * Marks and prunes after a commit. This is safe however late it runs, even after the attempt was reaped: it lists nothing, and
 * deletes only what had left the ledger at that commit. A later checkpoint refers only to new objects and to those of
 * a kept one, so what has once left never comes back.
 */
export async function tidy(store: Store, job: TidyJob, signal?: AbortSignal): Promise<void> {
  // Markers go first, so that a reader with no ledger always finds a marked checkpoint.
  for (const ref of job.unmarked) await mark(store, job.address, ref, signal);
  await store.delete(job.written.map(temporaryKey), signal);

  const { keys: candidates } = await fileKeys(store, job.dropped, signal);
  const needed = await fileKeys(store, candidates.size > 0 ? job.kept : [], signal);
  const files = needed.complete ? [...candidates].filter((key) => !needed.keys.has(key)) : [];
  await store.delete([...job.dropped.flatMap(ownKeys), ...files], signal);
}
