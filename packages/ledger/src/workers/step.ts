// A call of advance.lua, and its reply.
import type { JobPlan, JobState } from '@spotbatch/protocol';
import type { ItemNote, JobIdentity } from '@spotbatch/protocol/identity';
import type { Origin } from '../jobs/job-fields.ts';
import { declaredNames } from '../jobs/names.ts';
import { randomSeed } from '../redis/connection.ts';
import type { SlotOwner } from '../slots/slot.ts';
import { type Ending, encodeEnding } from './ending.ts';

/** The results and errors in one call, which bounds how long it holds Redis. */
const MOST_CHARACTERS = 2 ** 18;
/** The most that an error takes once it is clipped. */
const ERROR_CHARACTERS = 5500;

/** The lease that one worker's attempts on one job hold between them. It ends with the last, and never reopens. */
export interface Lease {
  job: SlotOwner;
  id: string;
  ms: number;
}

export interface Fenced {
  index: number;
  fence: number;
}

export interface Claimed extends Fenced {
  attempt: number;
  /** JSON text. */
  item: string | undefined;
  /** Set for a unit that must run apart: the most attempts, itself included, that its runner may be given. */
  shareLimit?: number | undefined;
  itemNote?: ItemNote | undefined;
}

/** What every unit of a job is given. `params` is JSON text. */
export interface JobDefinition {
  plan: JobPlan;
  params: string;
  origin: Origin | null;
  incarnation: number;
  identity: JobIdentity | null;
}

export interface Step {
  /** Calls on different lanes may be in flight together. */
  lane: number;
  ended: readonly (Fenced & { ending: Ending })[];
  /** How many of the ended attempts may be followed by new ones. */
  successors: number;
  /** A slot's offer, and how many attempts it may start here. */
  offer?: { id: string; seats: number } | undefined;
  /** Given with the call that opens the lease. */
  opening?: { worker: string; exclusive: string | undefined } | undefined;
}

export interface Advance {
  state: JobState;
  /** Attempts that now hold the lease. At none, it is closed. */
  live: number;
  claimed: Claimed[];
  /** How many of the ended attempts no longer held their fences. */
  refused: number;
  /** When a backoff ends that the job has room for, or 0. */
  retryInMs: number;
  definition: JobDefinition | undefined;
}

export type AdvanceReply = [
  state: JobState,
  live: number,
  refused: number,
  retryInMs: number,
  claim: number[],
  /** The claimed units' items, and then their notes if the job has any. */
  items: string[],
  offers?: string[],
  definition?: (string | null)[],
];

let calls = 0;

/**
 * A call that has the name of its lane's last call is taken for a replay, so names must not be left to chance alone. The low bits
 * are random, as the name also seeds the script's choices. The space ends it, as the script compares by prefix.
 */
const nameCall = (): string => `${++calls * 2 ** 10 + (randomSeed() % 2 ** 10)} `;

/** How many of the ended attempts fit in one call. */
export function countFitting(ended: Step['ended']): number {
  let count = 0;
  for (let size = 0; count < ended.length && size <= MOST_CHARACTERS; count++) {
    const { ending } = ended[count] as Step['ended'][number];
    size += ending.outcome === 'succeeded' ? (ending.result?.length ?? 0) : ERROR_CHARACTERS;
  }
  return count;
}

export function encodeStep(lease: Lease, { lane, ended, successors, offer, opening }: Step): string[] {
  const indexes = ended.map(({ index }) => String(index));
  const fences = ended.map(({ fence }) => String(fence));
  const endings =
    ended.some(({ ending }) => needsRecord(ending)) &&
    ended.map(({ ending }) => needsRecord(ending) && encodeEnding(ending));
  const terms = opening
    ? { worker: opening.worker, leaseMs: lease.ms, names: declaredNames(lease.job.team, opening.exclusive) }
    : false;
  const named = JSON.stringify([
    lease.id,
    `lane${lane}`,
    nameCall(),
    successors,
    indexes,
    fences,
    endings,
    offer ?? false,
    terms,
  ]);
  const results = ended.map(({ ending }) => resultOf(ending));
  return results.some(Boolean) ? [named, ...results] : [named];
}

const needsRecord = (ending: Ending): boolean => ending.outcome !== 'succeeded' || ending.remember;
const resultOf = (ending: Ending): string => (ending.outcome === 'succeeded' && ending.result) || '';

function listClaimed(claim: number[], items: string[]): Claimed[] {
  const [firstFence = 0, firstIndex = 0, fresh = 0] = claim;
  const claimed: Claimed[] = [];
  const add = (index: number, attempt: number, shareLimit?: number) =>
    claimed.push({ index, attempt, fence: firstFence + claimed.length, item: items[claimed.length], shareLimit });
  for (let at = 0; at < fresh; at++) add(firstIndex + at, 1);
  for (let at = 3; at < claim.length; at += 3)
    add(claim[at] as number, claim[at + 1] as number, claim[at + 2] || undefined);
  for (let at = claimed.length; at < items.length; at++) {
    (claimed[at - claimed.length] as Claimed).itemNote = JSON.parse(`[${items[at]}]`);
  }
  return claimed;
}

function parseDefinition([plan, params, origin, incarnation, identity]: (string | null)[]): JobDefinition | undefined {
  if (!plan || !params) return undefined;
  return {
    plan: JSON.parse(plan),
    params,
    origin: JSON.parse(origin ?? 'null'),
    incarnation: Number(incarnation),
    identity: JSON.parse(identity ?? 'null'),
  };
}

export function parseAdvance([state, live, refused, retryInMs, claim, items, , definition]: AdvanceReply): Advance {
  return {
    state,
    live,
    claimed: listClaimed(claim, items),
    refused,
    retryInMs,
    definition: definition && parseDefinition(definition),
  };
}
