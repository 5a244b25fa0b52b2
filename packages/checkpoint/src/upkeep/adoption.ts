import { isNewerThanLedger, type KeptCheckpoints, keptAfter } from '../keeping.ts';
import { isLaterSave, parseKey, type UnitAddress, unitPrefix } from '../layout.ts';
import type { CheckpointRef } from '../ref.ts';
import type { Store } from '../stores/store.ts';
import { readMarkers } from './catalog.ts';

export interface Adoption {
  /** The list that the ledger should hold. Undefined if the ledger has forgotten no checkpoint that can be read. */
  kept: CheckpointRef[] | undefined;
  /** Markers of forgotten checkpoints that cannot be read. */
  problems: string[];
}

/**
 * Looks for checkpoints that were committed and that the ledger has forgotten, as after Redis was restored from a
 * backup. Only a marker counts, and a marker is written only once a fenced commit has reached any replicas. Saves go by
 * their fence, so a save from an attempt that had been replaced never displaces its successor's.
 */
export async function findForgotten(
  store: Store,
  address: UnitAddress,
  recorded: KeptCheckpoints,
  { beforeFence = Number.POSITIVE_INFINITY, signal }: { beforeFence?: number; signal?: AbortSignal } = {},
): Promise<Adoption> {
  const listed = await store.list(unitPrefix(address), {}, signal);
  const newer = listed.filter(
    ({ key }) => isNewerThanLedger(key, recorded) && (parseKey(key)?.fence ?? 0) < beforeFence,
  );
  const { checkpoints, problems } = await readMarkers(store, newer, signal);
  if (checkpoints.length === 0) return { kept: undefined, problems };

  // The forgotten saves may have pruned what the ledger still lists, or followed a rollback that reused its numbers.
  let kept = recorded.kept.filter(({ key }) => listed.some((object) => object.key === key));
  for (const { unit: _, ...ref } of checkpoints.sort((a, b) => (isLaterSave(a.key, b.key) ? 1 : -1))) {
    const earlier = kept.filter(({ sequence }) => sequence < ref.sequence);
    kept = keptAfter(ref, earlier);
  }
  return { kept, problems };
}
