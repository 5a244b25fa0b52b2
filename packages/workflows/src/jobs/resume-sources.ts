import type { JobRef, Ledger, StoredJob } from '@spotbatch/ledger';
import type { JobPlan } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { ResumeBy, ResumeSource } from '@spotbatch/protocol/identity';

type Resuming = JobRef & { plan: JobPlan };

/** What Redis knows of the jobs that a new job resumes. */
interface ResumeChain {
  sources: ResumeSource[];
  /** The jobs whose items must be matched with the new job's, in the order of their columns. */
  toMatch: StoredJob[];
  /** The jobs that must outlive the new one. */
  toKeep: StoredJob[];
}

export const BEING_DELETED =
  'whose retention has ended and whose checkpoints are being deleted. Submit the job without it';

/** A job that exists may be submitted again, whatever has become of the job that it resumes. */
export async function refuseUnlessSubmitted(ledger: Ledger, job: Resuming, obstacle: string): Promise<void> {
  if (await ledger.jobs.read(job)) return;
  const message = `names "${job.plan.resumeFrom}", ${obstacle}`;
  throw new SpotbatchError('invalid_input', `Invalid job: resumeFrom ${message}.`, {
    problems: [{ field: 'resumeFrom', message }],
  });
}

/** Completes the sentence `resumeFrom names "ID", ...`. */
function findObstacle({ plan }: Resuming, old: StoredJob, by: ResumeBy): string | undefined {
  if (old.purging) return BEING_DELETED;
  if (old.task !== plan.task) {
    return `whose task is "${old.task}", and a job of "${plan.task}" can only resume one of its own task. Check the id`;
  }
  if (by === 'position' || old.plan.hasItems === plan.hasItems) return undefined;
  const difference = plan.hasItems ? 'has no items, while this job has' : 'has items, while this job has none';
  return `which ${difference}, so units cannot be matched by item. To match them by index, add resumeBy: position`;
}

/** Follows `resumeFrom` from job to job. Throws if the job that is named cannot be resumed by this one. */
export async function findResumeChain(ledger: Ledger, job: Resuming): Promise<ResumeChain> {
  const chain: ResumeChain = { sources: [], toMatch: [], toKeep: [] };
  let { resumeFrom: id, resumeBy: by = 'item' }: { resumeFrom: string | null; resumeBy?: ResumeBy } = job.plan;
  let successor: StoredJob | undefined;
  let isNeeded = true;
  while (id) {
    const old = id === job.id ? undefined : await ledger.jobs.read({ team: job.team, id });
    // A job that is no older than its successor has only taken over the id.
    if (!old || (successor && old.incarnation >= successor.incarnation)) {
      chain.sources.push({ job: id, by });
      break;
    }
    const obstacle = findObstacle(job, old, by);
    if (obstacle && successor) break;
    if (obstacle) {
      await refuseUnlessSubmitted(ledger, job, obstacle);
      chain.sources.push({ job: id, by });
      break;
    }

    const source: ResumeSource = { job: id, by: old.plan.hasItems ? by : 'position', incarnation: old.incarnation };
    // The store finds a unit by its item only if the unit has saved, and only if its job names its items.
    if (source.by === 'item' && (!old.identity || old.plan.resumeBy)) source.column = chain.toMatch.push(old);
    chain.sources.push(source);
    if (isNeeded) chain.toKeep.push(old);
    // Otherwise a job that resumes yesterday's every day would keep all its ancestors for ever.
    isNeeded &&= old.state !== 'finished';
    // A job from format 1 went by position unasked, which is repeated only for a user who asks.
    if (old.identity) by = old.plan.resumeBy ?? 'item';
    [id, successor] = [old.plan.resumeFrom, old];
  }
  return chain;
}
