import type { ItemFields } from '../items/store-items.ts';
import { encodeFields } from './job-fields.ts';
import type { ObservedJob } from './links.ts';
import { declaredNames, teamName } from './names.ts';
import type { NewJob } from './stored-job.ts';

/** What create.lua stores in a new job's hash. `declared` is the exclusive name of the job's task, if it has one. */
export function newJobFields(
  job: NewJob,
  items: ItemFields,
  declared: string | undefined,
  after: ObservedJob[],
): string {
  const { plan, team } = job;
  const own = [...(plan.exclusive ? [plan.exclusive] : []), ...(job.names ?? [])].map((name) => teamName(team, name));
  return encodeFields({
    plan,
    origin: job.origin,
    ...items,
    names: [...new Set([...own, ...declaredNames(team, declared)])],
    awaiting: plan.after.filter((_, at) => after[at]?.state !== 'finished'),
    afterIncarnations: after.length > 0 ? after.map(({ incarnation }) => incarnation) : undefined,
    completions: plan.completions,
    width: plan.width,
    retryBudget: plan.retryBudget,
    unitAttempts: plan.unitAttempts,
    maxFailedUnits: plan.maxFailedUnits,
    maxLosses: plan.maxLosses,
    backoffMs: plan.backoff.initialMs,
    backoffMaxMs: plan.backoff.maxMs,
    backoffPercent: Math.round(plan.backoff.factor * 100),
    deadlineMs: plan.deadlineMs,
  });
}
