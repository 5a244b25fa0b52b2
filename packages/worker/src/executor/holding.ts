import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type Advance,
  type Brief,
  type Ending,
  LEASE_CAPACITY,
  type Ledger,
  type SlotOwner,
  type Step,
} from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';
import { Attempt, type AttemptHost } from '../attempt/attempt.ts';
import type { SaveLedger, SaveSetting } from '../attempt/saving.ts';
import type { Stop } from '../attempt/stop.ts';
import type { Suspect } from '../board.ts';
import { NEVER, now } from '../clock.ts';
import type { LeaseNews, OpenLease } from '../messages.ts';
import { countOutcomes, type OutcomeCounts } from '../outcomes.ts';
import type { PreparedTask } from '../tasks/prepare.ts';
import { compare } from './audit.ts';
import type { Blame } from './blame.ts';
import type { EndingLog } from './ending-log.ts';
import { isLapsing, obeyLease, obeyNews } from './orders.ts';
import type { RetryAlarms } from './retry-alarms.ts';
import type { Rivals } from './rivals.ts';
import type { Seats } from './seats.ts';
import { Vigil } from './vigil.ts';

/** How long a job keeps a seat that other jobs are waiting for. */
const SLICE_MS = 200;
/** Tasks that compute before their first await get the event loop for this long at a stretch. */
const STRETCH_MS = 10;
/** Fewer attempts than this go in one call: a second would cost more than their overlap saves. */
const LEAST_SPLIT = 12;
/** So do any that end this long after the last reply, as Node then has nothing to overlap the calls with. */
const REST_MS = 1;

/** What the holdings of one thread share. */
export interface Workplace {
  readonly workerId: string;
  readonly ledger: Ledger;
  readonly seats: Seats;
  readonly rivals: Rivals;
  readonly alarms: RetryAlarms;
  readonly blame: Blame;
  readonly endings: EndingLog;
  readonly log: Logger;
  readonly saving: SaveSetting;
  readonly outcomes: Map<string, OutcomeCounts>;
  /** False once the thread drains or retires. */
  readonly takesWork: boolean;
  readonly drainOrder: Stop | undefined;
  opened(holding: Holding): void;
  closed(holding: Holding): void;
  abandoned(): void;
  /** An attempt has ended that has yet to tidy up. */
  tidying(attempt: Attempt): void;
}

type Ended = Attempt & { ending: Ending };

/**
 * This thread's attempts on one job, under one lease. Those that have ended are settled, and their successors claimed,
 * in one call. Two such calls can be in flight, so that Node and Redis work at the same time.
 */
export class Holding implements AttemptHost {
  readonly job: SlotOwner;
  readonly task: PreparedTask;
  readonly lease: OpenLease;
  /** Known from the first claim on, and so before any attempt exists. */
  brief!: Brief;
  readonly #place: Workplace;
  readonly #live = new Set<Attempt>();
  readonly #ended: Ended[] = [];
  readonly #freeLanes = [0, 1];
  readonly #vigil = new Vigil();
  #seats = 0;
  #state: 'new' | 'open' | 'gone' = 'new';
  #flushIsDue = false;
  #calls = 0;
  #repliedAt = 0;
  /** An audit needs a moment with no call in flight, so from when it is due none is sent. */
  #audit: 'due' | 'under way' | undefined;
  #auditAt: number;
  #log: Logger | undefined;

  constructor(place: Workplace, job: SlotOwner, task: PreparedTask, number: number) {
    this.#place = place;
    this.job = job;
    this.task = task;
    this.#auditAt = now() + task.lease;
    const cells = new Float64Array(new SharedArrayBuffer(2 * Float64Array.BYTES_PER_ELEMENT));
    this.lease = {
      job,
      id: randomUUID(),
      ms: task.lease,
      number,
      stopTimeoutMs: task.stopTimeout,
      attemptTimeoutMs: null,
      validUntil: cells.subarray(0, 1).fill(now() + task.lease),
      closed: cells.subarray(1),
    };
  }

  get log(): Logger {
    this.#log ??= this.#place.log.child({ team: this.job.team, job: this.job.id, task: this.task.name });
    return this.#log;
  }

  get saving(): SaveSetting {
    return this.#place.saving;
  }

  get room(): number {
    return this.#state === 'gone' || this.#audit ? 0 : LEASE_CAPACITY - this.#seats;
  }

  /** Claims a slot's share with up to `seats` seats. Returns false if the lease had closed, and the slot is unused. */
  use(offer: string, seats: number): Promise<boolean> {
    this.#seats += seats;
    this.#place.seats.take(seats);
    const opening =
      this.#state === 'new' ? { worker: this.#place.workerId, exclusive: this.task.exclusive } : undefined;
    // Slots come one at a time, and have a lane of their own.
    return this.#advance({ lane: 2, ended: [], successors: 0, offer: { id: offer, seats }, opening }, seats, []);
  }

  hear(news: LeaseNews): void {
    if (news === 'gone') this.#state = 'gone';
    if (this.#live.size > 0) obeyNews(news, this.#live, now(), this.task.stopTimeout);
  }

  stop(order: Stop): void {
    for (const attempt of this.#live) attempt.stop(order);
  }

  /** Returns the attempt that times out first. */
  tick(at: number): Suspect | undefined {
    if (at >= this.#auditAt) this.#audit ??= 'due';
    if (this.#audit) this.#flush();
    let first: Attempt | undefined;
    for (const attempt of this.#live) {
      obeyLease(attempt, this.lease.ms, this.lease.validUntil[0] as number, at);
      attempt.tick(at);
      if (attempt.timeoutAt < (first?.timeoutAt ?? NEVER)) first = attempt;
    }
    return first && this.#suspect(first);
  }

  saveLedger(attempt: Attempt): SaveLedger {
    return this.#place.ledger.attempts.checkpoints(this.lease, attempt);
  }

  note(attempt: Attempt, kind: 'progress' | 'output', text: string): void {
    // A note is not worth retrying, and there is nothing to do if it is refused.
    this.#place.ledger.attempts.note(this.lease, attempt, kind, text).catch(() => {});
  }

  ended(attempt: Attempt, abandoned: boolean): void {
    this.#place.endings.add(attempt);
    if (abandoned) {
      attempt.log.warn('the task ignored its signal, so its thread will be replaced');
      this.#place.abandoned();
    }
    if (attempt.tidied) this.#place.tidying(attempt);
    this.#live.delete(attempt);
    this.#ended.push(attempt as Ended);
    if (this.#flushIsDue) return;
    this.#flushIsDue = true;
    setImmediate(this.#flush);
  }

  readonly #flush = (): void => {
    this.#flushIsDue = false;
    if (this.#audit === 'due' && this.#calls === 0) void this.#compareWithLedger();
    if (this.#audit) return;
    const ended = this.#ended;
    while (ended.length > 0 && this.#freeLanes.length > 0) {
      const at = now();
      const calls = ended.length < LEAST_SPLIT || at - this.#repliedAt > REST_MS ? 1 : this.#freeLanes.length;
      void this.#settle(this.#freeLanes.pop() as number, ended.splice(0, Math.ceil(ended.length / calls)), at);
    }
  };

  async #compareWithLedger(): Promise<void> {
    this.#audit = 'under way';
    const held = await this.#place.ledger.attempts.held(this.lease);
    const { forgotten, unrecorded } = compare(held, [...this.#live, ...this.#ended]);
    obeyNews('gone', unrecorded, now(), this.task.stopTimeout);
    if (forgotten.length > 0) {
      this.log.warn({ units: forgotten.map(({ index }) => index) }, 'Redis lost writes, so these units run again');
      await this.#advance({ lane: 0, ended: forgotten, successors: 0 }, 0, []);
    }
    this.#audit = undefined;
    this.#auditAt = now() + this.lease.ms;
    this.#flush();
  }

  async #settle(lane: number, ended: Ended[], at: number): Promise<void> {
    const { seats, rivals, takesWork, outcomes } = this.#place;
    countOutcomes(outcomes.get(this.task.name) as OutcomeCounts, ended);
    const slices: number[] = [];
    if (takesWork && !isLapsing(this.lease.ms, this.lease.validUntil[0] as number, at)) {
      const mustShare = seats.free === 0 && rivals.existFor(this.job, at);
      for (const { sliceEnd } of ended) if (!mustShare || sliceEnd > at) slices.push(sliceEnd);
    }
    if (this.#seats === ended.length) this.#vigil.begin(at, ended.length, at - this.#repliedAt);
    await this.#advance({ lane, ended, successors: slices.length }, ended.length, slices);
    this.#vigil.end();
    this.#freeLanes.push(lane);
    // After the promises of the attempts just started, so that those which end at once leave together.
    this.#flushIsDue = true;
    process.nextTick(this.#flush);
  }

  /** `seats` is how many this step holds, and `slices` what its new attempts inherit. */
  async #advance(step: Step, seats: number, slices: number[]): Promise<boolean> {
    const place = this.#place;
    this.#calls++;
    const reply = await place.ledger.attempts.advance(this.lease, step);
    this.#calls--;
    this.#repliedAt = now();
    const attempts = reply === 'gone' ? [] : this.#accept(reply, slices);
    if (reply === 'gone' || reply.live === 0) this.hear('gone');
    else if (reply.state !== 'running') this.hear({ state: reply.state, keep: undefined });

    this.#seats -= seats - attempts.length;
    if (this.#seats === 0) {
      this.#state = 'gone';
      if (this.lease.attemptTimeoutMs !== null) place.blame.unfollow();
      place.closed(this);
    }
    place.seats.give(seats - attempts.length);
    if (attempts.length > 0) void this.#start(attempts);
    return reply !== 'gone';
  }

  #accept(reply: Advance, slices: number[]): Attempt[] {
    const place = this.#place;
    if (reply.refused > 0) this.#audit ??= 'due';
    if (reply.retryInMs > 0) place.alarms.set(this.job, reply.retryInMs);
    if (reply.brief && this.#state === 'new') {
      this.brief = reply.brief;
      this.#state = 'open';
      this.lease.attemptTimeoutMs = reply.brief.plan.attemptTimeoutMs;
      if (this.lease.attemptTimeoutMs !== null) place.blame.follow();
      place.opened(this);
    }
    const freshSlice = this.#repliedAt + SLICE_MS;
    return reply.claimed.map((claimed, at) => {
      const attempt = new Attempt(this, claimed);
      attempt.sliceEnd = slices[at] ?? freshSlice;
      if (place.drainOrder) attempt.stop(place.drainOrder);
      this.#live.add(attempt);
      return attempt;
    });
  }

  async #start(attempts: Attempt[]): Promise<void> {
    const { blame } = this.#place;
    let stretchEnd = now() + STRETCH_MS;
    for (const attempt of attempts) {
      let at = now();
      if (at > stretchEnd) {
        await nextTurn();
        at = now();
        stretchEnd = at + STRETCH_MS;
      }
      // The claim may be old: the process can have been frozen since, or Redis away.
      obeyLease(attempt, this.lease.ms, this.lease.validUntil[0] as number, at);
      attempt.begin(at);
      blame.enter(this.#suspect(attempt));
      void attempt.run();
      blame.enter(undefined);
    }
  }

  #suspect({ index, timeoutAt }: Attempt): Suspect {
    return { lease: this.lease.number, index, timeoutAt };
  }
}
