import { checkIntervalOptions } from '@spotbatch/checkpoint/interval';
import { duration, exclusiveName, fieldsOf, validate, wholeNumber } from '@spotbatch/protocol';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { z } from 'zod';
import { type Program, prepareProgram, programFields } from '../programs/prepare.ts';
import { programTask } from '../runners/programs/program-run.ts';
import type { TaskFunction } from './definition.ts';

const rule = fieldsOf({
  codes: z.array(z.string({ error: 'must be text' }), { error: 'must be a list' }).optional(),
  exitCodes: z.array(wholeNumber(1, 255), { error: 'must be a list' }).optional(),
  action: z.enum(['retry', 'retry-free', 'fail-unit', 'fail-job'], {
    error: 'must be retry, retry-free, fail-unit or fail-job',
  }),
  times: wholeNumber(1, 1_000_000).default(10),
});

const schema = z
  .custom<StandardSchemaV1>((value) => '~standard' in Object(value), {
    error: 'must be a Standard Schema, such as a zod schema',
  })
  .optional();

const checkpoint = fieldsOf(
  {
    version: z.union([z.string().max(100), z.number()], { error: 'must be a number or short text' }).optional(),
    every: duration().optional(),
    min: duration().optional(),
    max: duration().optional(),
  },
  { interval: 'every' },
);

const common = {
  lease: duration(1000, 3_600_000).default(10_000),
  stopTimeout: duration(100, 86_400_000).default(25_000),
  exclusive: exclusiveName.optional(),
  onError: z.array(rule, { error: 'must be a list of rules' }).default([]),
  checkpoint: checkpoint.default({}),
  item: schema,
  params: schema,
};

const SYNONYMS = { handler: 'run', command: 'program', timeout: "attemptTimeout, in the job's spec" };

const run = z.custom<TaskFunction>((value) => typeof value === 'function', { error: 'must be a function' });
const functionOptions = fieldsOf({ run, ...common }, SYNONYMS);
const programOptions = fieldsOf({ ...programFields, ...common }, SYNONYMS);

/** A task whose options are checked and filled in. Durations are milliseconds. */
export type PreparedTask = z.output<typeof functionOptions> & { name: string; program?: Program };

function readTask(name: string, definition: unknown, echo: boolean): Omit<PreparedTask, 'name'> {
  const subject = `task "${name}"`;
  if (typeof definition === 'function') return validate(functionOptions, { run: definition }, subject);
  if (!('program' in Object(definition))) return validate(functionOptions, definition, subject);
  const fields = validate(programOptions, definition, subject);
  const resumable = fields.resumable ?? Object.keys(fields.checkpoint).length > 0;
  const program = prepareProgram(name, { ...fields, resumable }, echo);
  return { ...fields, program, run: programTask(program) };
}

export function prepareTask(name: string, definition: unknown, echo = false): PreparedTask {
  const task = readTask(name, definition, echo);
  const { every, min, max } = task.checkpoint;
  checkIntervalOptions({ fixedMs: every, minMs: min, maxMs: max });
  return { ...task, name };
}
