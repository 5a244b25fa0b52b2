import { ERROR_STATUS, fieldsOf, jobStatus, LIMITS, SpotbatchError, submission } from '@spotbatch/protocol';
import { z } from 'zod';
import { audited } from '../audit.ts';
import { route } from '../route.ts';
import { submitJob } from './submit.ts';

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

export const submitJobs = route({
  name: 'submitJobs',
  summary: 'Submit several jobs. Each is accepted or refused as it would be alone',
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
    const outcomes: Promise<Outcome>[] = [];
    for (const [at, body] of call.body.jobs.entries()) {
      const own = { ...call, body, key: call.key && `${call.key} ${at}`, created() {} };
      const submit = async (): Promise<Outcome> => {
        const job = await audited(submitJob, own, parts, () => submitJob.handle(own, parts));
        return { job: job as Outcome['job'], error: null };
      };
      // It may name a job that stands before it in the list.
      outcomes.push((body.after?.length ? Promise.allSettled(outcomes).then(submit) : submit()).catch(refused));
    }
    await Promise.allSettled(outcomes);
    return { items: await Promise.all(outcomes) };
  },
});
