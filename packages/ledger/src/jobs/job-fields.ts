// The schema of a job's hash. The reader in stored-job.ts, the writer in new-job-fields.ts and the scripts (through
// job-fields-lua.ts) all follow from it. The names are stored, so they never change. Times are Redis's, in ms, and a
// flag is 1 or 0.
import type { JobPlan, JobState, Period, Reason } from '@spotbatch/protocol';
import type { JobIdentity } from '@spotbatch/protocol/identity';
import { type Field, json, list, number, optionalNumber, text } from './field-types.ts';

/** The schedule that a job is a run of. */
export interface Origin {
  schedule: string;
  period: Period;
}

/** The fields that a StoredJob has. */
export const READ_FIELDS = {
  // Which job this is, and in what state.
  state: text<JobState>({ initial: 'pending' }),
  /** Tells the job from others that have had its id. It rises with the time of creation. */
  incarnation: number(),
  /** Rises with each retry of the job. */
  generation: number(1),
  /** Rises when the job ends or is reopened, so that a late writer to the catalog or a late purge is noticed. */
  revision: number(1),
  /** Why the job failed or was cancelled, and the words or the unit's index that go with that. */
  reason: text<Reason | null>(),
  detail: text<string>({ absent: '' }),
  /** Set while the job is being deleted. */
  purging: optionalNumber(),

  // What was submitted.
  /** The name under which the job's items are stored, if it has any. */
  upload: text<string | null>(),
  plan: json<JobPlan>(),
  origin: json<Origin | null>(),
  identity: json<JobIdentity | null>(),
  completions: number(),
  width: number(),
  retryBudget: number(),

  // Admission.
  /** The exclusive names that the job needs. */
  names: list(String),
  /** The jobs of `after` that have not been seen to finish. */
  awaiting: list(String),
  /** Which job each id in `after` meant when this job was submitted. */
  afterIncarnations: list(Number),
  /** Set once the submission stands, after which a refusal fails the job instead of deleting it. */
  accepted: number(),
  /** Set while the job holds its names and its width. */
  admitted: number(0),
  /** Rises with each write that can change the width that the job holds: see share-take.lua. */
  grant: number(),
  /** The latest generation whose retry admission refused. */
  refusedIn: number(),
  /** The latest generation whose end has raised its event. */
  announced: number(),

  // Counters. Each unit below the cursor is counted in exactly one of the five that follow it.
  /** The first unit that has never been claimed. */
  cursor: number(0),
  running: number(0),
  succeeded: number(0),
  /** Units that will run again, in backoff or ready. */
  waiting: number(0),
  /** Units that had failed for good, and that a retry of the job has made ready again. */
  revived: number(0),
  failedUnits: number(0),
  failedAttempts: number(0),
  interruptions: number(0),
  losses: number(0),
  /** How many offers are out. */
  offers: number(0),

  // Times.
  createdAt: number(),
  startedAt: number(0),
  /** When the job was last resumed or retried. */
  resumedAt: number(),
  endedAt: number(),
  deadlineAt: optionalNumber(),

  // Checkpoints.
  /** The address of the store that the job's attempts save to, once one has used checkpoints. */
  store: text<string | null>(),
  /** When the job's part of that store is next due for a cleanup. */
  tidyAt: number(),

  // For the job's status.
  /** The latest error that one of the job's scripts ended with. */
  scriptError: text<string | null>(),
  scriptErrorAt: number(),
  /** What a worker says of an attempt, which holds until `warningUntil`. */
  warning: text<string | null>(),
  warningUntil: number(),
};

/** The fields that a StoredJob leaves out, as they are large or only scripts need them. */
const OTHER_FIELDS = {
  /** JSON text, which is passed on unread. */
  params: text<string | null>(),
  /** The state that a stopping job will end in, or that a reopened job had ended in. */
  verdict: text<JobState | null>(),
  /** Why admission last refused a retry. */
  refusal: json<[reason: Reason, detail: string] | null>(),

  // Copies from the plan, which scripts do not decode.
  unitAttempts: optionalNumber(),
  maxFailedUnits: optionalNumber(),
  maxLosses: number(),
  backoffMs: number(),
  backoffMaxMs: number(),
  backoffPercent: number(),
  deadlineMs: optionalNumber(),

  // Claims.
  /** Set if each item has a note: see item-notes.ts. */
  hasNotes: optionalNumber(),
  /** The most units in one claim, which is low where items are large. */
  claimLimit: number(),
  lastFence: number(0),
  /** How many offers may be out at a time. */
  spread: number(1),
  /** How many attempts were told to stop because the width was lowered. */
  shedding: number(0),

  // Leases: see heartbeat.lua.
  leaseMs: number(10_000),
  beatAt: number(0),
  /** How many heartbeats in a row came late. */
  gaps: number(0),
  reapAfter: number(0),

  // Retries of the job.
  /** Set from a retry until its admission. */
  reopened: number(),
  /** The retry budget from that admission on. */
  nextBudget: number(),
  /** Units that failed for good in a generation below this one are revived. */
  revivedBelow: number(),

  // How many successes have a record, and how many causes of failure are counted. Both are bounded.
  remembered: number(0),
  causes: number(0),

  // Where the repair of a large job goes on: see repair.lua.
  repairPass: number(),
  repairFrom: number(),
};

export const JOB_FIELDS = { ...READ_FIELDS, ...OTHER_FIELDS };

export type ValuesOf<Fields> = { [Name in keyof Fields]: Fields[Name] extends Field<infer Value> ? Value : never };

/** Values to store. A field that is null or undefined is left out. */
export type FieldsToStore = {
  [Name in keyof typeof JOB_FIELDS]?: ValuesOf<typeof JOB_FIELDS>[Name] | null | undefined;
};

/** As a JSON object, for create.lua. */
export function encodeFields(values: FieldsToStore): string {
  const encoded = Object.entries(values).flatMap(([name, value]) => {
    const field: Field<unknown> = JOB_FIELDS[name as keyof FieldsToStore];
    return value === null || value === undefined ? [] : [[name, field.encode(value)]];
  });
  return JSON.stringify(Object.fromEntries(encoded));
}
