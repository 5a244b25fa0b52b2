import type { JobPlan } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { ResumeSource } from '@spotbatch/protocol/identity';
import { type JobRef, jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { SlotOwner } from '../slots/slot.ts';
import { type Origin, READ_FIELDS, type ValuesOf } from './job-fields.ts';

const FIELDS = Object.entries(READ_FIELDS);
const TEXTS = FIELDS.filter(([, { kind }]) => kind === 'text');
const NUMBERS = FIELDS.filter(([, { kind }]) => kind !== 'text');
const READ_ARGUMENTS = [TEXTS, NUMBERS].map((fields) => JSON.stringify(fields.map(([name]) => name)));

/** A job's hash, as of `now` on Redis's clock. job-fields.ts describes the stored fields. */
export interface StoredJob extends SlotOwner, ValuesOf<typeof READ_FIELDS> {
  now: number;
  /** How many units could start now, given the width and the workers. */
  ready: number;
  /** The time until the next backoff ends, or 0 if no unit is in backoff. */
  backoffEndsInMs: number;
  /** The latest errors of its attempts, newest first, as `parseReport` takes them. */
  errors: string[];
}

/** One generation of a job, which is what holds exclusive names and a share of the team's caps. */
export type JobGeneration = Pick<StoredJob, 'team' | 'id' | 'incarnation' | 'generation'>;

/** A job as it is submitted. */
export interface NewJob extends JobRef {
  plan: JobPlan;
  /** JSON text. */
  params: string;
  /** JSON texts, or the name of the upload that holds them. */
  items?: string[] | string | undefined;
  origin?: Origin | undefined;
  /** The jobs that it resumes, and those of them whose items must be matched with its own. */
  resumes?: { sources: ResumeSource[]; toMatch: StoredJob[] } | undefined;
  /** Exclusive names beyond those of the plan and the task. */
  names?: string[] | undefined;
  /** A time on Redis's clock after which the job must not be created. */
  createBy?: number | undefined;
}

export async function readJob(connection: Connection, ref: JobRef): Promise<StoredJob | undefined> {
  type Reply = [(string | null)[], string, number, number, number, string[]];
  const reply = await connection.run<Reply>('read-job', jobKey(ref), READ_ARGUMENTS);
  const [texts, joinedNumbers, now, ready, backoffEndsInMs, errors] = reply;
  const numbers = joinedNumbers.split(' ');
  const values: Record<string, unknown> = { team: ref.team, id: ref.id, now, ready, backoffEndsInMs, errors };
  for (const [at, [name, field]] of TEXTS.entries()) values[name] = field.decode(texts[at] ?? null);
  for (const [at, [name, field]] of NUMBERS.entries()) values[name] = field.decode(numbers[at] ?? null);
  const job = values as unknown as StoredJob;
  if (!job.state || !job.plan) return undefined;
  return Object.assign(job, { task: job.plan.task, priority: job.plan.priority });
}

export const noSuchJob = (ref: JobRef): SpotbatchError =>
  new SpotbatchError(
    'not_found',
    `There is no job "${ref.id}". Check the id; a job is deleted when its retention ends.`,
  );

export async function requireJob(connection: Connection, ref: JobRef): Promise<StoredJob> {
  const job = await readJob(connection, ref);
  if (!job || job.purging) throw noSuchJob(ref);
  return job;
}
