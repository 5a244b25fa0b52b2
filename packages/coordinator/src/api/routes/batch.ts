import {
  ERROR_STATUS,
  fieldsOf,
  jobStatus,
  LIMITS,
  SpotbatchError,
  type Submission,
  submission,
} from '@spotbatch/protocol';
import { z } from 'zod';
import { audited } from '../audit.ts';
import { type Call, type RouteParts, route } from '../route.ts';
import { submitRoute } from './submit.ts';

const RULE = `must be a list of 1 to ${LIMITS.batchJobs} jobs`;

const outcome = z.object({
  job: jobStatus.nullable(),
  error: z.object({ code: z.string(), message: z.string() }).nullable().describe('Why this job was refused.'),
});
type Outcome = z.infer<typeof outcome>;

/** Anything but a refusal fails the whole request, which is safe to repeat. */
function refused(error: unknown): Outcome {
  if (error instanceof SpotbatchError && ERROR_STATUS[error.code] < 500) return { job: null, ...error.toJSON() };
  throw error;
}

/** Whether each job's fate can depend on those before it in the list, so that it has to wait for them. */
async function findDependent(call: Call, jobs: Submission[], { ledger }: RouteParts): Promise<boolean[]> {
  const [rules, tasks] = await Promise.all([
    call.rules(),
    Promise.all(jobs.map(({ task }) => ledger.workers.fleet.recentTask(task))),
  ]);
  return jobs.map(({ id, after, exclusive, resumeFrom }, at) => {
    const isRepeat = id && jobs.findIndex((other) => other.id === id) < at;
    const isCapped = rules.maxWidth !== null || rules.maxLiveJobs !== null;
    return Boolean(isRepeat || isCapped || after?.length || resumeFrom || exclusive || tasks[at]?.exclusive);
  });
}

export const submitJobs = route({
  name: 'submitJobs',
  summary: 'Submit several jobs. If all are valid, each is accepted or refused as if they came one by one',
  method: 'POST',
  path: '/jobs/batch',
  access: 'submit',
  body: fieldsOf({
    jobs: z.array(submission, { error: RULE }).min(1, RULE).max(LIMITS.batchJobs, RULE),
  }),
  subject: 'batch',
  answer: z.object({ items: z.array(outcome) }),
  // Each job gets an entry of its own.
  audit: false,
  async handle(call, parts) {
    const isDependent = await findDependent(call, call.body.jobs, parts);
    const outcomes: Promise<Outcome>[] = [];
    for (const [at, body] of call.body.jobs.entries()) {
      const own = { ...call, body, key: call.key && `${call.key} ${at}`, created() {} };
      const submit = async (): Promise<Outcome> => {
        const job = await audited(submitRoute, own, parts, () => submitRoute.handle(own, parts));
        return { job: job as Outcome['job'], error: null };
      };
      outcomes.push((isDependent[at] ? Promise.allSettled(outcomes).then(submit) : submit()).catch(refused));
    }
    await Promise.allSettled(outcomes);
    return { items: await Promise.all(outcomes) };
  },
});
