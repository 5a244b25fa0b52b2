// The jobs that a job names in `after` are its dependencies, and it is their dependent. A dependency is the job that had
// the id when the dependent was submitted. So it is always the older of the two, and there can be no cycle.

import type { JobRef, Ledger, ObservedJob, StoredJob } from '@spotbatch/ledger';
import type { JobPlan } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';

const PAGE = 200;
/** One second, in the unit of incarnations. It allows for the clocks of a cluster's nodes to differ. */
const CLOCK_MARGIN = 4_000_000;

function isDependencyOf(job: StoredJob, id: string, incarnation: number): boolean {
  const at = job.plan.after.indexOf(id);
  if (at < 0) return false;
  // A job that version 0.1.0 stored has no record of its dependencies' incarnations, so their age decides.
  const recorded = job.afterIncarnations[at];
  return recorded === undefined ? incarnation < job.incarnation + CLOCK_MARGIN : incarnation === recorded;
}

/** The states of the jobs that `job` still awaits. `job` becomes a watcher and a dependent of each. */
export function watchDependencies({ jobs }: Ledger, job: StoredJob) {
  return Promise.all(
    job.awaiting.map(async (id): Promise<{ id: string; state: ObservedJob['state'] }> => {
      const seen = await jobs.links.observe({ team: job.team, id }, { watcher: job, dependent: job.id });
      return { id, state: isDependencyOf(job, id, seen.incarnation) ? seen.state : 'missing' };
    }),
  );
}

/** Before a job is deleted, its success is recorded on each dependent that has not seen it: one that is paused, say. */
export async function informDependents({ jobs }: Ledger, job: StoredJob): Promise<void> {
  async function inform(ref: JobRef): Promise<void> {
    const dependent = await jobs.readDurably(ref);
    if (!dependent?.awaiting.includes(job.id) || !isDependencyOf(dependent, job.id, job.incarnation)) return;
    await jobs.links.markDependencyFinished(dependent, job.id);
  }
  // The list is only read here: another coordinator may have deleted the job, and its id may be in use again.
  for (let from = 0, more = job.state === 'finished'; more; from += PAGE) {
    const dependents = await jobs.links.dependents(job, from, PAGE);
    await Promise.all(dependents.map(inform));
    more = dependents.length === PAGE;
  }
}

/** Looks at the jobs in a new job's `after`, and refuses one that does not exist. `dependent` is linked to each. */
export async function findDependencies(
  { jobs }: Ledger,
  job: JobRef & { plan: JobPlan },
  dependent?: string,
): Promise<ObservedJob[]> {
  const seen = await Promise.all(job.plan.after.map((id) => jobs.links.observe({ team: job.team, id }, { dependent })));
  const missing = job.plan.after.find((_, at) => seen[at]?.state === 'missing');
  if (missing === undefined || (await jobs.read(job))) return seen;
  const message = `names "${missing}", but there is no such job. Submit that job first`;
  throw new SpotbatchError('invalid_input', `Invalid job: after ${message}.`, {
    problems: [{ field: 'after', message }],
  });
}
