import { type Ledger, parseEntry } from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';
import { VISIT_EVERY_MS } from '@spotbatch/workflows';
import type { CleanupQueue } from './cleanup-queue.ts';
import { visitJob } from './visit.ts';

export const SWEEP_EVERY_MS = 200;
const PAGE = 200;

/** Visits the jobs that are due. An error in one job does not keep the others from their visit. */
export async function sweep(ledger: Ledger, log: Logger, cleanups: { expired: CleanupQueue; store: CleanupQueue }) {
  const jobs = (await ledger.jobs.catalog.takeDue(PAGE, VISIT_EVERY_MS)).map(parseEntry);
  const counts = { visited: jobs.length, reaped: 0, replacedSlots: 0, more: jobs.length === PAGE };
  const visits = await Promise.allSettled(
    jobs.map(async (job) => {
      const { reaped, replacedSlots, wasRepaired, error, expired, needsStoreCleanup } = await visitJob(ledger, job);
      counts.reaped += reaped;
      counts.replacedSlots += replacedSlots;
      if (reaped > 0)
        log.warn({ team: job.team, job: job.id, attempts: reaped }, 'reaped attempts whose lease ran out');
      if (replacedSlots > 0) log.info({ team: job.team, job: job.id, slots: replacedSlots }, 'replaced vanished slots');
      if (wasRepaired) log.warn({ team: job.team, job: job.id }, 'repaired counters that disagreed with their units');
      if (error) log.warn({ team: job.team, job: job.id, reason: error }, 'Redis refuses a step of a job');
      if (expired) cleanups.expired.add(expired);
      if (needsStoreCleanup) cleanups.store.add(needsStoreCleanup);
    }),
  );
  const failed = visits.find((visit) => visit.status === 'rejected');
  if (failed) throw ledger.explain(failed.reason);
  return counts;
}
