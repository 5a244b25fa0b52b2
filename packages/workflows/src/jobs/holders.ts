import type { JobGeneration, Ledger, StoredJob } from '@spotbatch/ledger';
import { hasEnded } from '@spotbatch/protocol/states';

/** Whether the generation that holds a name or a share is still live. If so, `watcher` is looked at when it ends. */
export async function isHolderLive({ jobs }: Ledger, holder: JobGeneration, watcher?: StoredJob): Promise<boolean> {
  const { state, incarnation, generation } = await jobs.links.observe(holder, { watcher });
  const isSame = incarnation === holder.incarnation && generation === holder.generation;
  return isSame && state !== 'missing' && !hasEnded(state);
}
