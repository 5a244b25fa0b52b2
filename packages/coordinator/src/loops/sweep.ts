import type { Ledger } from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';
import type { Chores } from './chores.ts';

export const SWEEP_EVERY_MS = 200;

/** Visits the jobs that are due. One job's trouble does not keep the others from their visit. */
export async function sweep(ledger: Ledger, log: Logger, chores: { expired: Chores; untidy: Chores }) {
  const { jobs, more } = await ledger.upkeep.takeDue();
  const counts = { visited: jobs.length, reaped: 0, replacedSlots: 0, more };
  const visits = await Promise.allSettled(
    jobs.map(async (job) => {
      const { reaped, replacedSlots, wasRepaired, error, expired, untidy } = await ledger.upkeep.visit(job);
      counts.reaped += reaped;
      counts.replacedSlots += replacedSlots;
      if (reaped > 0)
        log.warn({ team: job.team, job: job.id, attempts: reaped }, 'reaped attempts whose lease ran out');
      if (replacedSlots > 0) log.info({ team: job.team, job: job.id, slots: replacedSlots }, 'replaced vanished slots');
      if (wasRepaired) log.warn({ team: job.team, job: job.id }, 'repaired counters that disagreed with their units');
      if (error) log.warn({ team: job.team, job: job.id, reason: error }, 'Redis refuses a step of a job');
      if (expired) chores.expired.add(expired);
      if (untidy) chores.untidy.add(untidy);
    }),
  );
  const failed = visits.find((visit) => visit.status === 'rejected');
  if (failed) throw ledger.explain(failed.reason);
  return counts;
}
