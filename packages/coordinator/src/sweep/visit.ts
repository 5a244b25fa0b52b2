// The sweep's visit to one job. Every step is safe to repeat, so any number of coordinators can visit the same job.
import { entryOf, type JobIncarnation, type Ledger, type StoredJob } from '@spotbatch/ledger';
import { hasEnded, messageOf } from '@spotbatch/protocol';
import { admitOrWrapUp, retentionLeft, VISIT_EVERY_MS, watchDependencies } from '@spotbatch/workflows';

/** What one visit found, and what it leaves to the caller. */
interface Visit {
  reaped: number;
  replacedSlots: number;
  /** The job's counters disagreed with its units, as after a script that was cut short. */
  wasRepaired?: boolean;
  /** Why Redis refuses a step of this job. The job's status says so too. */
  error?: string;
  /** The job, if it has ended and its retention has passed. */
  expired?: StoredJob;
  /** The job, if its part of the checkpoint store is due for a cleanup. */
  needsStoreCleanup?: StoredJob | undefined;
}

/** Offers what a running job is short of, and replaces the slots that have left the queue unused. Returns their number. */
async function topUpSlots(
  { jobs, workers }: Ledger,
  due: JobIncarnation,
  { shortfall, offersOut, staleOffers }: { shortfall: number; offersOut: number; staleOffers: string[] },
): Promise<number> {
  const job = await jobs.read(due);
  if (!job) return 0;
  const [vanished, { spread }] = await Promise.all([
    jobs.slots.findVanished(job, staleOffers),
    workers.fleet.recentTask(job.task),
  ]);
  if (vanished.length === 0 && offersOut >= Math.min(shortfall, spread)) return 0;
  await jobs.slots.enqueue(job, await jobs.offer(job, spread, vanished));
  return vanished.length;
}

async function reapAndFollowUp(ledger: Ledger, due: JobIncarnation): Promise<Visit> {
  const { jobs } = ledger;
  const found = await jobs.reap(due);
  if (found?.incarnation !== due.incarnation) {
    await jobs.catalog.remove(entryOf(due));
    return { reaped: 0, replacedSlots: 0 };
  }
  const { state, reaped, wasRepaired, visitInMs } = found;
  const visit: Visit = { reaped, replacedSlots: 0, wasRepaired };
  if (found.isStoreCleanupDue) visit.needsStoreCleanup = await jobs.read(due);
  if (state === 'pending' || hasEnded(state)) {
    const job = await admitOrWrapUp(ledger, due);
    if (!job) return visit;
    if (hasEnded(job.state)) {
      if (job.purging || retentionLeft(job) <= 0) visit.expired = job;
      else if (job.tidyAt) visit.needsStoreCleanup = job;
      return visit;
    }
  } else if (state === 'paused') {
    // A job that version 0.1.0 stored is not yet on its dependencies' lists.
    const job = await jobs.read(due);
    if (job?.afterIncarnations.length === 0) await watchDependencies(ledger, job);
  } else if (found.shortfall > 0) {
    visit.replacedSlots = await topUpSlots(ledger, due, found);
  }
  if (visitInMs < VISIT_EVERY_MS) await jobs.catalog.visitWithin(entryOf(due), visitInMs);
  return visit;
}

/** Reaps a job's expired leases, and does whatever else its state calls for. */
export async function visitJob(ledger: Ledger, due: JobIncarnation): Promise<Visit> {
  try {
    return await reapAndFollowUp(ledger, due);
  } catch (error) {
    if (!(await ledger.jobs.noteScriptError(due, error))) throw error;
    return { reaped: 0, replacedSlots: 0, error: messageOf(error) };
  }
}
