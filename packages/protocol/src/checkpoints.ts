import { z } from 'zod';
import { wholeNumber } from './fields.ts';
import { pageFields } from './job-requests.ts';
import { fieldsOf } from './validate.ts';

const storedObject = z.object({
  key: z.string().describe("Its place in the store. The last part is the object's name."),
  size: z.int(),
  hash: z.string().describe('SHA-256, in hexadecimal.'),
});

/** A committed checkpoint. Its own key, size and hash are those of its encoded state. */
export const checkpoint = storedObject.extend({
  unit: z.int(),
  sequence: z.int().describe('Its number within the unit, from 1.'),
  savedAt: z.iso.datetime().describe("When the snapshot was taken, by the worker's clock."),
  bytes: z.int().describe('The size of the state, files included.'),
  version: z.string().nullable().describe("The task's own name for the shape of its state."),
  fingerprint: z.string().describe('The same for two checkpoints of a unit that hold the same state.'),
  format: z.int(),
  identity: z
    .object({
      task: z.string(),
      item: z.string().nullable().optional().describe('The last part of its idempotency key, or null with no items.'),
      resumeFrom: z.string().optional(),
      resumeBy: z.enum(['item', 'position']).optional(),
    })
    .optional()
    .describe('The unit that saved it, and the job that it resumed.'),
  final: z.boolean().optional().describe('True if it was saved as the state in which its unit ends.'),
  beforeEnd: z
    .boolean()
    .optional()
    .describe('True if its unit has succeeded and it is not final, so it may lack the last of the work.'),
  files: storedObject.optional().describe('The index of its files, if it has directories or streams.'),
});
export type Checkpoint = z.infer<typeof checkpoint>;

/** The shares of runtime that are lost at one interval, from 0 to 1 while the model holds. */
const intervalLoss = z.object({ intervalMs: z.number(), stalls: z.number(), redone: z.number(), total: z.number() });
export type IntervalLoss = z.infer<typeof intervalLoss>;

/**
 * What each interval would cost a job, from its latest measurements. The curve is empty until a save has been measured.
 */
export const costCurve = z.object({
  chosen: intervalLoss.nullable().describe('The interval in use. It is not the best where it is fixed or bounded.'),
  best: intervalLoss.nullable(),
  curve: z.array(intervalLoss).describe('From short intervals to long ones, evenly spaced on a logarithmic scale.'),
});
export type CostCurve = z.infer<typeof costCurve>;

/** `GET /v1/jobs/ID/checkpoints`. The limit counts units, and a page holds all that each of them has. */
export const checkpointsQuery = fieldsOf({
  limit: pageFields.limit,
  cursor: z
    .string()
    .regex(/^\d{1,10}$/, { error: 'must be the `next` of an earlier page' })
    .optional(),
});

/** `POST /v1/jobs/ID/units/INDEX/checkpoints/rollback`. */
export const rollbackBody = fieldsOf({
  sequence: wholeNumber(0, Number.MAX_SAFE_INTEGER, 'It names the checkpoint to go back to; 0 drops them all'),
});

export const checkpointObjectName = z.string().regex(/^\d{1,20}-\d{1,10}\.(state|files|\d{1,10}\.blob)$/, {
  error: 'must be the last part of a key in a checkpoint, or in its index of files',
});
