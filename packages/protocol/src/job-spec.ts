import { z } from 'zod';
import { duration, exclusiveName, jobId, labels, newJobId, plainName, taskName, wholeNumber, width } from './fields.ts';
import { encodeParams } from './json.ts';
import { LIMITS } from './limits.ts';
import { fieldsOf } from './validate.ts';

const MOST = Number.MAX_SAFE_INTEGER;
const DEFAULT_UNIT_ATTEMPTS = 6;
const DEFAULT_BACKOFF = { initialMs: 1000, maxMs: 300_000, factor: 2 };
const DEFAULT_RETENTION_MS = 7 * 86_400_000;

const backoff = z.union(
  [
    duration(),
    fieldsOf({
      initial: duration().optional(),
      max: duration().optional(),
      factor: z.number({ error: 'must be a number from 1 to 100' }).min(1).max(100).optional(),
    }),
  ],
  { error: 'must be a duration such as 5s, or 0, or { initial, max, factor }' },
);

/** The fields that describe the work. A schedule's `job` has just these. */
export const workFields = {
  task: taskName.describe('The name of the task that workers run for each unit.'),
  completions: wholeNumber(1, LIMITS.units).optional().describe('How many units must succeed.'),
  items: z
    .array(z.unknown(), { error: 'must be a list. Only the spotbatch command reads items from a path' })
    .min(1, { error: 'must hold at least one item' })
    .optional()
    .describe('One input for each unit.'),
  width: width.optional().describe('How many units run at once. Required with more than one unit.'),
  params: z.unknown().optional().describe('JSON that every unit receives.'),
  retryBudget: wholeNumber(1, MOST, '1 means that the first failure ends the job')
    .optional()
    .describe('The number of failed attempts, over all units, that fails the job.'),
  unitAttempts: wholeNumber(1, MOST).optional().describe('The number of failed attempts that fails one unit for good.'),
  maxFailedUnits: wholeNumber(0, LIMITS.units)
    .optional()
    .describe('The job stops at once when more units than this have failed for good.'),
  maxLosses: wholeNumber(1, MOST)
    .optional()
    .describe('The number of workers lost in a row, with no new checkpoint, that fails one unit for good.'),
  backoff: backoff.optional().describe('The wait before a failed unit runs again.'),
  attemptTimeout: duration(1).optional().describe('An attempt that runs longer fails.'),
  deadline: duration(1).optional().describe('The job fails if it has not ended this long after it was submitted.'),
  priority: wholeNumber(-1000, 1000).optional().describe('Jobs with a higher priority get free workers first.'),
  exclusive: exclusiveName.optional().describe('A name that only one live job can hold.'),
  whenHeld: z
    .enum(['refuse', 'wait'], { error: 'must be refuse or wait' })
    .optional()
    .describe('What happens when another job holds the exclusive name.'),
  labels: labels.optional().describe('Names and values to find the job by.'),
  retention: duration(1000).optional().describe('How long the job is kept after it has ended.'),
};

/** Other job systems' names for a job's fields, so that an error can suggest the right name. */
export const FIELD_SYNONYMS = {
  parallelism: 'width',
  concurrency: 'width',
  backoffLimit: 'retryBudget (which is backoffLimit + 1)',
  retries: 'retryBudget',
  attempts: 'unitAttempts',
  timeout: 'attemptTimeout',
  activeDeadlineSeconds: 'deadline',
  dependsOn: 'after',
  count: 'completions',
  name: 'id',
};

interface Size {
  completions?: number | undefined;
  items?: unknown[] | undefined;
  width?: number | undefined;
}

const unitsOf = (spec: Size): number => spec.items?.length ?? spec.completions ?? 1;

/** Checks that `completions`, `items` and `width` agree with each other. */
export function checkSize(spec: Size, context: z.RefinementCtx): void {
  const units = unitsOf(spec);
  if (spec.completions !== undefined && spec.completions !== units) {
    const message = `must match the number of items, ${units}. Leave it out`;
    context.addIssue({ code: 'custom', path: ['completions'], message });
  }
  if (units > 1 && spec.width === undefined) {
    const message = 'is required with more than one unit. Say how many may run at once';
    context.addIssue({ code: 'custom', path: ['width'], message });
  }
}

export const jobFields = {
  id: newJobId.optional().describe('Submitting the same id and spec again returns the same job.'),
  ...workFields,
  resumeFrom: jobId
    .optional()
    .describe('An earlier job of the same task. Each unit starts from the checkpoint of the same item there.'),
  resumeBy: z
    .enum(['item', 'position'], { error: 'must be item or position' })
    .optional()
    .describe('With position, each unit resumes from the unit with the same index, whatever its item.'),
  after: z
    .array(jobId, { error: 'must be a list of job ids' })
    .max(LIMITS.after, { error: `must name at most ${LIMITS.after} jobs` })
    .optional()
    .describe('Jobs that must finish before this one starts.'),
};

/** The body of `POST /v1/jobs`. With `upload`, the items were sent beforehand and `completions` is their number. */
export const submission = fieldsOf({ ...jobFields, upload: plainName.optional() }, FIELD_SYNONYMS)
  .superRefine(checkSize)
  .refine((spec) => !spec.upload || (spec.id && spec.completions && !spec.items), {
    path: ['upload'],
    error: 'needs id and completions, and no items',
  })
  .refine((spec) => !spec.resumeBy || spec.resumeFrom, {
    path: ['resumeBy'],
    error: 'needs resumeFrom. Name the job to resume, or leave it out',
  });

export type JobSpec = Omit<z.input<typeof submission>, 'upload'>;
export type Submission = z.output<typeof submission>;

/** A spec with its defaults filled in, less its id, items and params. Null means no limit. */
export interface JobPlan {
  task: string;
  completions: number;
  hasItems: boolean;
  width: number;
  retryBudget: number;
  unitAttempts: number | null;
  maxFailedUnits: number | null;
  maxLosses: number;
  backoff: { initialMs: number; maxMs: number; factor: number };
  attemptTimeoutMs: number | null;
  deadlineMs: number | null;
  priority: number;
  exclusive: string | null;
  whenHeld: 'refuse' | 'wait';
  after: string[];
  resumeFrom: string | null;
  /** Absent for the default, which is by item. */
  resumeBy?: 'position';
  labels: Record<string, string>;
  retentionMs: number;
}

function planBackoff(given: Submission['backoff']): JobPlan['backoff'] {
  const { initial, max, factor } = typeof given === 'object' ? given : { initial: given };
  const initialMs = initial ?? DEFAULT_BACKOFF.initialMs;
  return {
    initialMs,
    maxMs: max ?? Math.max(initialMs, DEFAULT_BACKOFF.maxMs),
    factor: factor ?? DEFAULT_BACKOFF.factor,
  };
}

/**
 * Fills in a spec's defaults. Two specs that mean the same give plans with the same JSON text, which is how a repeated
 * submit is recognised. `params` is JSON text.
 */
export function planJob(spec: Submission): { plan: JobPlan; params: string } {
  const completions = unitsOf(spec);
  const width = spec.width ?? 1;
  const unitAttempts = spec.unitAttempts ?? (spec.retryBudget === undefined ? DEFAULT_UNIT_ATTEMPTS : null);
  const allowance = (spec.maxFailedUnits ?? 0) * (unitAttempts ?? 0);
  const plan: JobPlan = {
    task: spec.task,
    completions,
    hasItems: spec.items !== undefined || spec.upload !== undefined,
    width,
    retryBudget: spec.retryBudget ?? Math.min(MOST, 6 + 2 * width + Math.floor(completions / 100) + allowance),
    unitAttempts,
    maxFailedUnits: spec.maxFailedUnits ?? null,
    maxLosses: spec.maxLosses ?? 10,
    backoff: planBackoff(spec.backoff),
    attemptTimeoutMs: spec.attemptTimeout ?? null,
    deadlineMs: spec.deadline ?? null,
    priority: spec.priority ?? 0,
    exclusive: spec.exclusive ?? null,
    whenHeld: spec.whenHeld ?? 'refuse',
    after: [...new Set(spec.after)].sort(),
    resumeFrom: spec.resumeFrom ?? null,
    ...(spec.resumeBy === 'position' && { resumeBy: spec.resumeBy }),
    labels: Object.fromEntries(Object.entries(spec.labels ?? {}).sort(([a], [b]) => (a < b ? -1 : 1))),
    retentionMs: spec.retention ?? DEFAULT_RETENTION_MS,
  };
  return { plan, params: encodeParams(spec.params ?? {}) };
}
