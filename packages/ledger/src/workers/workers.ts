import type { JobState } from '@spotbatch/protocol';
import { messageOf } from '@spotbatch/protocol/errors';
import { AttemptCheckpoints, type Reference } from '../checkpoints/attempt-checkpoints.ts';
import { noteScriptError } from '../jobs/script-errors.ts';
import { jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { Slot, SlotOwner } from '../slots/slot.ts';
import { SlotSource } from '../slots/slot-source.ts';
import type { Slots } from '../slots/slots.ts';
import { Fleet } from './fleet.ts';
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

export interface Renewal {
  state: JobState;
  /** How many attempts the lease may go on with, when the job's width has been lowered. */
  keep: number | undefined;
}

/** What workers store: claims, leases and the ends of attempts. A write that must not be lost is retried until it lands. */
export class Workers {
  readonly fleet: Fleet;
  readonly #connection: Connection;
  readonly #slots: Slots;

  constructor(connection: Connection, slots: Slots) {
    this.#connection = connection;
    this.#slots = slots;
    this.fleet = new Fleet(connection);
  }

  slotSource(task: string): SlotSource {
    return new SlotSource(this.#connection, task);
  }

  /** The slots at the head of a task's queue, which stay there. */
  peekSlots(task: string, most: number): Promise<Slot[]> {
    return this.#slots.peek(task, most);
  }

  /** Settles ended attempts and claims new ones. 'gone' means that the lease was closed or reaped. */
  async advance(lease: Lease, step: Step): Promise<Advance | 'gone'> {
    const fitting = countFitting(step.ended);
    if (fitting < step.ended.length) return this.#advanceInParts(lease, step, fitting);
    const [connection, args] = [this.#connection, encodeStep(lease, step)];
    const reply = await connection.persist(
      () => connection.run<AdvanceReply | 'gone'>('advance', jobKey(lease.job), args),
      (error) => noteScriptError(connection, lease.job, error),
    );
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

  /** `warning` is what the job's status is to say of the lease's attempts. */
  async renew(lease: Lease, warning = ''): Promise<Renewal | 'gone'> {
    type Reply = 'gone' | [JobState, number];
    const reply = await this.#connection.run<Reply>('renew', jobKey(lease.job), [lease.id, lease.ms, warning]);
    return reply === 'gone' ? reply : { state: reply[0], keep: reply[1] < 0 ? undefined : reply[1] };
  }

  /** The attempts that the ledger has under the lease. */
  async held(lease: Lease): Promise<Fenced[]> {
    const connection = this.#connection;
    const fields = await connection.persist(() => connection.client.hgetall(`${jobKey(lease.job)}:held:${lease.id}`));
    const attempts = Object.entries(fields).map(([index, fence]) => ({ index: Number(index), fence: Number(fence) }));
    return attempts.filter(({ index }) => Number.isInteger(index));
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

  /** No caller waits for slots to be enqueued, as the sweep replaces a slot that never arrives. */
  #enqueue(job: SlotOwner, offers: string[]): void {
    const sent = this.#slots
      .enqueue(job, offers)
      .catch((error) => this.#connection.log.warn({ job: job.id, reason: messageOf(error) }, 'cannot enqueue slots'))
      .finally(() => this.#enqueuing.delete(sent));
    this.#enqueuing.add(sent);
  }
}
