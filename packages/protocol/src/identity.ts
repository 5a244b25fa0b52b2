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
  /** Absent if Redis did not have the job. The store then says what it was, and which job it resumed in turn. */
  incarnation?: number;
  /** Set where the counterparts were found in Redis: their place in each unit's `ItemNote`. */
  column?: number;
}

/** Settled when a job is created. Jobs from Redis format 1 have none, and know their units by index alone. */
export interface JobIdentity {
  /** The job that it resumes, then the job that this one resumed, and so on. */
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

/** A source as one unit sees it. `unit` is the counterpart's index, if that is known already; null means it has none. */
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
 * 128 bits in hexadecimal, the same for JSON texts of equal values. Users' systems hold keys that are made from it, so
 * it must never change.
 */
export const itemDigest = (json: string): string => hash('sha256', stringify(JSON.parse(json)) as string).slice(0, 32);

/** Unique within a job, and the same wherever the item stands in a list. */
const itemName = (item: string, note: ItemNote | undefined): string => `${itemDigest(item)}-${note?.[0] ?? 0}`;

export function idempotencyKey(
  job: { team: string; id: string },
  { origin, identity }: JobFacts,
  { index, item, itemNote }: UnitFacts,
): string {
  const work = origin ? `${origin.schedule}@${origin.period.start}/${origin.period.end}` : job.id;
  return `${job.team}/${work}/${identity && item !== undefined ? itemName(item, itemNote) : index}`;
}

/** What an attempt's checkpoints are to record and be checked against, and where else it may look for one. */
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
