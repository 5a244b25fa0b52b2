import { z } from 'zod';
import { plainName, taskName, wholeNumber, width } from './fields.ts';
import { LIMITS } from './limits.ts';
import { JOB_STATES, UNIT_STATES } from './states.ts';
import { fieldsOf } from './validate.ts';

/** A whole number in a URL. */
export const urlNumber = (min: number, max: number) =>
  z.preprocess((text) => (text === '' ? text : Number(text)), wholeNumber(min, max));

const oneOf = <const Words extends readonly [string, ...string[]]>(words: Words) =>
  z.enum(words, { error: `must be one of ${words.join(', ')}` });

const repeatable = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((given) => [given].flat(), z.array(item).max(LIMITS.labels));

export const pageFields = {
  limit: urlNumber(1, LIMITS.pageSize).default(50),
  cursor: z.string().max(500).optional(),
};

/** `GET /v1/jobs`, newest first. A job must have every label, and any one of the states. */
export const jobsQuery = fieldsOf({
  state: repeatable(oneOf(JOB_STATES)).optional(),
  task: taskName.optional(),
  label: repeatable(z.string().regex(/^[^=]+=/, { error: 'must be NAME=VALUE' })).optional(),
  schedule: plainName.optional(),
  search: z
    .string({ error: 'must be given once' })
    .max(LIMITS.searchLength, { error: `must be at most ${LIMITS.searchLength} characters` })
    .optional()
    .describe("Terms, parted by spaces. Each must match from the start of a word in the job's id, task or labels."),
  ...pageFields,
});
export type JobsQuery = z.output<typeof jobsQuery>;

/** `GET /v1/jobs/ID`. With `waitMs` the answer comes when the job has ended, or after that long. */
export const jobQuery = fieldsOf({ waitMs: urlNumber(0, 60_000).default(0) });

/** `GET /v1/jobs/ID/results`: units in order of index, beginning at `from`. */
export const resultsQuery = fieldsOf({
  state: oneOf(UNIT_STATES).optional(),
  from: urlNumber(0, LIMITS.units).default(0),
});

/** `PUT /v1/jobs/ID/uploads/NAME`: the body is one JSON item a line, and `offset` is the index of the first. */
export const uploadQuery = fieldsOf({ offset: urlNumber(0, LIMITS.units) });

const generation = wholeNumber(1, Number.MAX_SAFE_INTEGER).optional();

/** `POST /v1/jobs/ID/cancel`, `pause` and `resume`. With `generation`, a later generation is left alone. */
export const controlBody = fieldsOf({ generation });
/** `POST /v1/jobs/ID/width`. */
export const widthBody = fieldsOf({ generation, width });
/** `POST /v1/jobs/ID/retry`. */
export const retryBody = fieldsOf({ generation, retryBudget: wholeNumber(1, Number.MAX_SAFE_INTEGER).optional() });
