// The jobs that a job names in `after` are its dependencies, and it is their dependent. A dependency is the job that had
// the id when the dependent was submitted. So it is always the older of the two, and there can be no cycle.
import { jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import { type Sighting, watchJob } from './names.ts';
import { readJob, type StoredJob } from './stored-job.ts';

const PAGE = 200;
/** One second, in the unit of incarnations. It allows for the clocks of a cluster's nodes to differ. */
const CLOCK_MARGIN = 4_000_000;

function isDependencyOf(job: StoredJob, id: string, incarnation: number): boolean {
  const at = job.plan.after.indexOf(id);
  if (at < 0) return false;
  // A job that version 0.1.0 stored has no record of them, and goes by age.
  const recorded = job.afterIncarnations[at];
  return recorded === undefined ? incarnation < job.incarnation + CLOCK_MARGIN : incarnation === recorded;
}

/** The states of the jobs that `job` still awaits. Each will tell it of its end, and of its success before it is deleted. */
export function watchDependencies(connection: Connection, job: StoredJob) {
  return Promise.all(
    job.awaiting.map(async (id): Promise<{ id: string; state: Sighting['state'] }> => {
      const seen = await watchJob(connection, { team: job.team, id }, { watcher: job, dependent: job.id });
      return { id, state: isDependencyOf(job, id, seen.incarnation) ? seen.state : 'missing' };
    }),
  );
}

/** Before a job is deleted, its success is recorded on each dependent that has not seen it: one that is paused, say. */
export async function informDependents(connection: Connection, job: StoredJob): Promise<void> {
  const key = `${jobKey(job)}:dependents`;
  async function inform(id: string): Promise<void> {
    const ref = { team: job.team, id };
    await connection.durably(jobKey(ref), async () => {
      const dependent = await readJob(connection, ref);
      if (!dependent?.awaiting.includes(job.id) || !isDependencyOf(dependent, job.id, job.incarnation)) return;
      await connection.run('dependency-finished', jobKey(ref), [dependent.incarnation, job.id]);
    });
  }
  // The list is only read here: another coordinator may have deleted the job, and its id may be in use again.
  for (let from = 0, more = job.state === 'finished'; more; from += PAGE) {
    const ids = await connection.client.zrange(key, from, from + PAGE - 1);
    await Promise.all(ids.map(inform));
    more = ids.length === PAGE;
  }
}
