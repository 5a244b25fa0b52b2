import type { JobState } from '@spotbatch/protocol';
import { messageOf } from '@spotbatch/protocol/errors';
import { AttemptCheckpoints, type Reference } from '../checkpoints/attempt-checkpoints.ts';
import { noteScriptError } from '../jobs/script-errors.ts';
import { jobKey } from '../keys.ts';
import { type Argument, type Connection, randomSeed, type ScriptName } from '../redis/connection.ts';
import type { SlotOwner } from '../slots/slot.ts';
import type { Slots } from '../slots/slots.ts';
import { type Ending, encodeEnding } from './ending.ts';
import {
  type Advance,
  type AdvanceReply,
  countFitting,
  encodeStep,
  type Fenced,
  type Lease,
  parseAdvance,
  type Step,
} from './step.ts';

/** The most attempts under one lease. It bounds every script that settles, claims or reaps. */
export const LEASE_CAPACITY = 256;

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
    const fitting = countFitting(step.ended);
    if (fitting < step.ended.length) return this.#advanceInParts(lease, step, fitting);
    const reply = await this.#persist<AdvanceReply | 'gone'>('advance', lease.job, encodeStep(lease, step));
    if (reply === 'gone') return reply;
    if (reply[6]?.length) this.#enqueue(lease.job, reply[6]);
    return parseAdvance(reply);
  }

  async #advanceInParts(lease: Lease, step: Step, size: number): Promise<Advance | 'gone'> {
    const first = await this.advance(lease, { ...step, ended: step.ended.slice(0, size), offer: undefined });
    if (first === 'gone') return first;
    const successors = Math.max(0, step.successors - first.claimed.length);
    const last = await this.advance(lease, { ...step, ended: step.ended.slice(size), successors });
    if (last === 'gone') return last;
    return { ...last, claimed: [...first.claimed, ...last.claimed], refused: first.refused + last.refused };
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
    this.#enqueue(lease.job, await this.#persist<string[]>('release', lease.job, args));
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

  #persist<Reply>(script: ScriptName, job: SlotOwner, args: Argument[]): Promise<Reply> {
    const connection = this.#connection;
    const run = () => connection.run<Reply>(script, jobKey(job), args);
    return connection.persist(run, (error) => noteScriptError(connection, job, error));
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
