import type { JobPlan, JobState } from '@spotbatch/protocol';
import { messageOf } from '@spotbatch/protocol/errors';
import { AttemptCheckpoints, type Reference } from '../checkpoints/attempt-checkpoints.ts';
import { declaredNames } from '../jobs/names.ts';
import type { Origin } from '../jobs/stored-job.ts';
import { jobKey } from '../keys.ts';
import { type Argument, type Connection, randomSeed } from '../redis/connection.ts';
import type { SlotOwner } from '../slots/slot.ts';
import type { Slots } from '../slots/slots.ts';
import { type Ending, encodeEnding } from './ending.ts';

/** The results and errors in one call, which bounds how long it holds Redis. */
const MOST_CHARACTERS = 2 ** 18;

/** The most attempts under one lease. It bounds every script that settles, claims or reaps. */
export const LEASE_CAPACITY = 256;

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
}

/** What every unit of a job is given. `params` is JSON text. */
export interface Brief {
  plan: JobPlan;
  params: string;
  origin: Origin | null;
  incarnation: number;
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
  /** Ended attempts whose fences were no longer theirs. */
  refused: number[];
  /** When a backoff ends that the job has room for, or 0. */
  retryInMs: number;
  brief: Brief | undefined;
}

type AdvanceReply = 'gone' | [JobState, number, number[], string, string[], number, number[], (string | null)[]];

function listClaimed(claim: number[], lines: string): Claimed[] {
  const [firstFence = 0, firstIndex = 0, fresh = 0] = claim;
  const items = lines === '' ? [] : lines.split('\n');
  const claimed: Claimed[] = [];
  const add = (index: number, attempt: number) =>
    claimed.push({ index, attempt, fence: firstFence + claimed.length, item: items[claimed.length] });
  for (let at = 0; at < fresh; at++) add(firstIndex + at, 1);
  for (let at = 3; at < claim.length; at += 2) add(claim[at] as number, claim[at + 1] as number);
  return claimed;
}

/** Encodes as many of the ended attempts as fit in one call. */
function encodeFirst(ended: Step['ended']): { results: string[]; endings: string[] } {
  const results: string[] = [];
  const endings: string[] = [];
  let size = 0;
  for (const { ending } of ended) {
    if (size > MOST_CHARACTERS) break;
    const result = (ending.outcome === 'succeeded' && ending.result) || '';
    const text = ending.outcome === 'succeeded' && !ending.remember ? '' : JSON.stringify(encodeEnding(ending));
    results.push(result);
    endings.push(text);
    size += result.length + text.length;
  }
  return { results, endings };
}

let calls = 0;

/**
 * A call with the name of its lane's last is taken for a replay, so names must not be left to chance alone. The low bits
 * are random, as the name also seeds the script's choices.
 */
const nameCall = (): number => ++calls * 2 ** 10 + (randomSeed() % 2 ** 10);

function parseBrief([plan, params, origin, incarnation]: (string | null)[]): Brief | undefined {
  if (!plan || !params) return undefined;
  return { plan: JSON.parse(plan), params, origin: JSON.parse(origin ?? 'null'), incarnation: Number(incarnation) };
}

/** The ledger's face for workers. What must not be lost is retried until Redis takes it. */
export class Attempts {
  readonly #connection: Connection;
  readonly #slots: Slots;

  constructor(connection: Connection, slots: Slots) {
    this.#connection = connection;
    this.#slots = slots;
  }

  /** Settles ended attempts and claims new ones. 'gone' means that the lease was closed or reaped. */
  async advance(lease: Lease, step: Step): Promise<Advance | 'gone'> {
    const { job } = lease;
    const { lane, opening } = step;
    const { results, endings } = encodeFirst(step.ended);
    const rest = step.ended.slice(results.length);
    const ended = rest.length > 0 ? step.ended.slice(0, results.length) : step.ended;
    const offer = rest.length > 0 ? undefined : step.offer;
    const terms =
      opening &&
      JSON.stringify({ worker: opening.worker, leaseMs: lease.ms, names: declaredNames(job.team, opening.exclusive) });
    const args: Argument[] = [lease.id, `lane${lane}`, nameCall(), step.successors];
    args.push(offer?.id ?? '', offer?.seats ?? 0, terms ?? '');
    for (const { index } of ended) args.push(index);
    for (const { fence } of ended) args.push(fence);
    args.push(...results, ...endings);
    const reply = await this.#connection.persist(() =>
      this.#connection.run<AdvanceReply>('advance', jobKey(job), args),
    );
    if (reply === 'gone') return reply;
    const [state, live, claim, items, offers, retryInMs, refused, brief] = reply;
    if (offers.length > 0) this.#enqueue(job, offers);
    const first = { state, live, claimed: listClaimed(claim, items), refused, retryInMs, brief: parseBrief(brief) };
    if (rest.length === 0) return first;
    const successors = Math.max(0, step.successors - first.claimed.length);
    const last = await this.advance(lease, { ...step, ended: rest, successors });
    if (last === 'gone') return last;
    return { ...last, claimed: [...first.claimed, ...last.claimed], refused: [...refused, ...last.refused] };
  }

  /** `keep` is how many attempts the lease may go on with, when the job's width has been lowered. */
  async renew(lease: Lease): Promise<{ state: JobState; keep: number | undefined } | 'gone'> {
    type Reply = 'gone' | [JobState, number];
    const reply = await this.#connection.run<Reply>('renew', jobKey(lease.job), [lease.id, lease.ms]);
    return reply === 'gone' ? reply : { state: reply[0], keep: reply[1] < 0 ? undefined : reply[1] };
  }

  /** The attempts that the ledger has under the lease. */
  async held(lease: Lease): Promise<Fenced[]> {
    const connection = this.#connection;
    const fields = await connection.persist(() => connection.client.hgetall(`${jobKey(lease.job)}:held:${lease.id}`));
    const attempts = Object.entries(fields).map(([index, fence]) => ({ index: Number(index), fence: Number(fence) }));
    return attempts.filter(({ index }) => Number.isInteger(index));
  }

  /** Ends every attempt under the lease: those in `endings` (by index) as it says, and the rest as `others`. */
  async release(lease: Lease, others: Ending, endings = new Map<number, Ending>()): Promise<void> {
    const all = [...endings, ['others', others] as const].map(([key, ending]) => [key, encodeEnding(ending)]);
    const args = [lease.id, JSON.stringify(Object.fromEntries(all)), randomSeed()];
    const run = () => this.#connection.run<string[]>('release', jobKey(lease.job), args);
    this.#enqueue(lease.job, await this.#connection.persist(run));
  }

  /** Offers whatever the job is short of. Returns when the next backoff ends, or 0. */
  async topUp(job: SlotOwner): Promise<number> {
    const [offers, retryInMs] = await this.#connection.run<[string[], number]>('offer', jobKey(job), ['']);
    this.#enqueue(job, offers);
    return retryInMs;
  }

  note(lease: Lease, { index, fence }: Fenced, kind: 'progress' | 'output', text: string): Promise<'ok' | 'revoked'> {
    return this.#connection.run('note', jobKey(lease.job), [lease.id, index, fence, kind, text]);
  }

  checkpoints<Ref extends Reference>(lease: Lease, attempt: Fenced): AttemptCheckpoints<Ref> {
    return new AttemptCheckpoints(this.#connection, lease, attempt);
  }

  /** Resolves once the slots that were offered so far are in their queues. */
  async flush(): Promise<void> {
    await Promise.all(this.#enqueuing);
  }

  readonly #enqueuing = new Set<Promise<unknown>>();

  /** Nothing waits for this, as the sweep replaces a slot that never arrives. */
  #enqueue(job: SlotOwner, offers: string[]): void {
    const sent = this.#slots
      .enqueue(job, offers)
      .catch((error) => this.#connection.log.warn({ job: job.id, reason: messageOf(error) }, 'cannot enqueue slots'))
      .finally(() => this.#enqueuing.delete(sent));
    this.#enqueuing.add(sent);
  }
}
