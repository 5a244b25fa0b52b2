// What a unit is, apart from its position in a list: its idempotency key, and whose checkpoints it may restore.
import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import type { JobPlan } from './job-spec.ts';
import type { Period } from './job-status.ts';

/** How a unit finds its counterpart in the job that it resumes. */
export type ResumeBy = 'item' | 'position';

/** One job in a chain of `resumeFrom`. */
export interface ResumeSource {
  job: string;
  by: ResumeBy;
  /**
   * Absent if Redis no longer had the source job. The checkpoint store then gives its incarnation, and the job that it
   * resumed in turn.
   */
  incarnation?: number;
  /**
   * Set if the units' counterparts in this source were found in Redis. It is the position of the counterpart's index in
   * each unit's `ItemNote`.
   */
  column?: number;
}

/**
 * How a job's units are matched with those of the jobs that it resumes. It is fixed when the job is created. Jobs from
 * Redis format 1 have no identity, and know their units by index alone.
 */
export interface JobIdentity {
  /** The job that this job resumes, then the job which that one resumed, and so on. */
  sources: ResumeSource[];
}

/**
 * What only the whole list can tell about an item: how many equal items come before it, and then, for each source with
 * a `column`, the index of its counterpart there or -1. A job whose notes would all be `[0]` stores none.
 */
export type ItemNote = number[];

/** What a checkpoint records of the unit that saved it. */
export interface UnitIdentity {
  task: string;
  /** The item's name, or null in a job without items. Absent for a job from Redis format 1. */
  item?: string | null;
  resumeFrom?: string;
  resumeBy?: ResumeBy;
}

/**
 * A job to resume from, as one unit sees it. `unit` is the index of the unit's counterpart there: null if it has none,
 * and absent if that is not yet known.
 */
export type UnitSource = Omit<ResumeSource, 'column'> & { unit?: number | null };

interface JobFacts {
  plan: JobPlan;
  origin: { schedule: string; period: Period } | null;
  identity: JobIdentity | null;
}

interface UnitFacts {
  index: number;
  /** JSON text. */
  item: string | undefined;
  itemNote?: ItemNote | undefined;
}

/**
 * An item's hash: 128 bits in hexadecimal, the same for JSON texts of equal values. Users' systems hold idempotency
 * keys that are made from it, so the hash must never change.
 */
export const itemDigest = (json: string): string => hash('sha256', stringify(JSON.parse(json)) as string).slice(0, 32);

/** An item's name is unique within its job, and stays the same wherever the item stands in the list. */
const itemName = (item: string, note: ItemNote | undefined): string => `${itemDigest(item)}-${note?.[0] ?? 0}`;

export function idempotencyKey(
  job: { team: string; id: string },
  { origin, identity }: JobFacts,
  { index, item, itemNote }: UnitFacts,
): string {
  const work = origin ? `${origin.schedule}@${origin.period.start}/${origin.period.end}` : job.id;
  return `${job.team}/${work}/${identity && item !== undefined ? itemName(item, itemNote) : index}`;
}

/**
 * The identity that an attempt's checkpoints record and are checked against, and the earlier jobs in which the attempt
 * may look for a checkpoint.
 */
export function checkpointIdentity(
  { plan, identity }: JobFacts,
  { item, itemNote }: UnitFacts,
): { identity: UnitIdentity; sources: UnitSource[] } {
  const { task, resumeFrom, resumeBy = 'item' } = plan;
  if (!identity) {
    if (!resumeFrom) return { identity: { task }, sources: [] };
    return { identity: { task, resumeFrom }, sources: [{ job: resumeFrom, by: 'position' }] };
  }
  const sources = identity.sources.map(({ column, ...source }) => {
    if (column === undefined) return source;
    const unit = itemNote?.[column] ?? -1;
    return { ...source, unit: unit < 0 ? null : unit };
  });
  const name = item === undefined ? null : itemName(item, itemNote);
  return { identity: { task, item: name, ...(resumeFrom && { resumeFrom, resumeBy }) }, sources };
}
