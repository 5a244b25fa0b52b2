import { jobFields, scheduleFields } from '@spotbatch/protocol';
import { z } from 'zod';

const items = z
  .union([jobFields.items.unwrap(), z.string()])
  .optional()
  .describe('One input for each unit: a list, or the path of a file, relative to this one.');

const FILES = {
  job: { ...jobFields, items },
  schedule: {
    ...scheduleFields,
    job: z.strictObject({ ...scheduleFields.job.shape, items }).describe('What each run is.'),
  },
};

/** Draft 7 is the newest that editors support in full. */
export function jsonSchemaOf(kind: keyof typeof FILES): object {
  const file = z.strictObject({ $schema: z.string().optional(), ...FILES[kind] }).meta({ title: `spotbatch ${kind}` });
  return z.toJSONSchema(file, { io: 'input', target: 'draft-7' });
}
