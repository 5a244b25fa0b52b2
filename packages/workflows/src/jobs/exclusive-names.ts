import { bareName, type HeldName, type JobRef, type Ledger, type StoredJob } from '@spotbatch/ledger';
import { isHolderLive } from './holders.ts';

export function describeHeldName(job: JobRef, { name, holder }: HeldName): string {
  const who = holder.team === job.team ? `job "${holder.id}"` : 'a job of another team';
  return `The exclusive name "${bareName(name)}" is held by ${who}`;
}

/** Takes all the job's names, or none and returns one that a live job holds. A holder that has ended loses its name. */
export async function takeNames(ledger: Ledger, job: StoredJob): Promise<HeldName | undefined> {
  const watcher = job.plan.whenHeld === 'wait' ? job : undefined;
  for (;;) {
    const held = await ledger.jobs.names.take(job);
    if (!held || (await isHolderLive(ledger, held.holder, watcher))) return held;
    await ledger.jobs.names.free(held.holder, [held.name]);
  }
}
