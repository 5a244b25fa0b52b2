import type { JobPlan, JobState, Period, Reason } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { JobIdentity, ResumeSource } from '@spotbatch/protocol/identity';
import { type JobRef, jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { SlotOwner } from '../slots/slot.ts';

/** The schedule that a job is a run of. */
export interface Origin {
  schedule: string;
  period: Period;
}

const NUMBERS = [
  ...['incarnation', 'generation', 'revision', 'accepted', 'refusedIn', 'purging', 'width', 'retryBudget'],
  ...['cursor', 'running', 'succeeded', 'waiting', 'revived', 'failedUnits', 'failedAttempts'],
  ...['interruptions', 'losses', 'createdAt', 'startedAt', 'endedAt', 'deadlineAt', 'tidyAt'],
  ...['admitted', 'grant', 'announced', 'resumedAt', 'offers', 'completions', 'scriptErrorAt', 'warningUntil'],
] as const;
const TEXTS = [
  'state',
  'plan',
  'origin',
  'reason',
  'detail',
  'names',
  'awaiting',
  'upload',
  'store',
  'scriptError',
  'warning',
  'afterIncarnations',
  'identity',
] as const;
const FIELDS = [JSON.stringify(TEXTS), JSON.stringify(NUMBERS)];

/** A job's hash, as of `now` on Redis's clock. A number that was never set is 0. */
export interface StoredJob extends SlotOwner, Record<(typeof NUMBERS)[number], number> {
  state: JobState;
  plan: JobPlan;
  origin: Origin | null;
  reason: Reason | null;
  detail: string;
  names: string[];
  /** The jobs of `after` that have not been seen to finish. */
  awaiting: string[];
  /** Which job each id in `after` meant when this one was submitted. */
  afterIncarnations: number[];
  upload: string | null;
  identity: JobIdentity | null;
  /** The address of the store that its attempts save to, once one has used checkpoints. */
  store: string | null;
  /** The latest error that one of its scripts ended with. */
  scriptError: string | null;
  /** What a worker says of an attempt, which holds until `warningUntil`. */
  warning: string | null;
  now: number;
  /** How many units could start now, given the width and the workers. */
  ready: number;
  /** The time until the next backoff ends, or 0 if no unit is in backoff. */
  backoffEndsInMs: number;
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

const words = (text: string | null | undefined): string[] => (text ? text.split(' ') : []);

export async function readJob(connection: Connection, ref: JobRef): Promise<StoredJob | undefined> {
  type Reply = [(string | null)[], string, number, number, number, string[]];
  const [texts, numbers, now, ready, backoffEndsInMs, errors] = await connection.run<Reply>(
    'read-job',
    jobKey(ref),
    FIELDS,
  );
  const [
    state,
    planText,
    origin,
    reason,
    detail,
    names,
    awaiting,
    upload,
    store,
    scriptError,
    warning,
    afterIncarnations,
    identity,
  ] = texts;
  if (!state || !planText) return undefined;
  const plan: JobPlan = JSON.parse(planText);
  const job = {
    team: ref.team,
    id: ref.id,
    task: plan.task,
    priority: plan.priority,
    state,
    plan,
    origin: JSON.parse(origin ?? 'null'),
    reason,
    detail: detail ?? '',
    names: words(names),
    awaiting: words(awaiting),
    afterIncarnations: words(afterIncarnations).map(Number),
    upload,
    identity: JSON.parse(identity ?? 'null'),
    store,
    scriptError,
    warning,
    now,
    ready,
    backoffEndsInMs,
    errors,
  } as StoredJob;
  const values = numbers.split(' ');
  for (const [at, field] of NUMBERS.entries()) job[field] = Number(values[at]);
  return job;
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
