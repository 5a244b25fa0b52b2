import { randomUUID } from 'node:crypto';
import type { UploadQueue } from '@spotbatch/checkpoint';
import {
  type Advance,
  type Claimed,
  LEASE_CAPACITY,
  type Lease,
  type Ledger,
  type Renewal,
  type SlotOwner,
  type Step,
} from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';
import { now } from '../clock.ts';
import type { RunnerPool } from '../runners/pool.ts';
import type { JobDescription } from '../runners/protocol.ts';
import type { TaskDescription } from '../tasks/description.ts';
import { type LeaseHolder, LeaseRenewal } from './lease-renewal.ts';
import { type AttemptOwner, type EndedAttempt, LiveAttempt } from './live-attempt.ts';
import { reconcile } from './reconcile.ts';
import type { RetryTimers } from './retry-timers.ts';
import { SaveService } from './save-service.ts';
import type { Seats } from './seats.ts';
import { orderForState, type StopOrder, stopBy, stopNow } from './stop-orders.ts';
import { warningAbout } from './stuck-warning.ts';
import type { WaitingJobs } from './waiting-jobs.ts';

/** How long a job keeps a seat that other jobs are waiting for. */
const SLICE_MS = 200;
const GATHER = { attempts: 32, ms: 1 };
const REAPED = 'The attempt was reaped after its lease ran out';

/** The parts of a worker that its lease batches use. */
export interface WorkerParts {
  readonly workerId: string;
  readonly ledger: Ledger;
  readonly log: Logger;
  readonly seats: Seats;
  readonly waitingJobs: WaitingJobs;
  readonly retryTimers: RetryTimers;
  readonly uploads: UploadQueue;
  readonly runners: RunnerPool;
}

export interface BatchListener {
  opened(batch: LeaseBatch): void;
  attemptEnded(attempt: EndedAttempt): void;
  closed(batch: LeaseBatch): void;
}

let lastNumber = 0;

/**
 * This worker's attempts on one job, under one lease. Those that have ended are settled, and their successors claimed,
 * in one call. Two such calls can be in flight, so that the worker and Redis work at the same time.
 */
export class LeaseBatch implements AttemptOwner, LeaseHolder {
  readonly number = ++lastNumber;
  readonly job: SlotOwner;
  readonly task: TaskDescription;
  /** Known from the first claim on, and so before any attempt exists. */
  description!: JobDescription;
  readonly #parts: WorkerParts;
  readonly #listener: BatchListener;
  readonly #lease: Lease;
  readonly #renewal: LeaseRenewal;
  /** Oldest first. */
  readonly #live = new Set<LiveAttempt>();
  readonly #ended: EndedAttempt[] = [];
  readonly #freeLanes = [0, 1];
  #seats = 0;
  #state: 'new' | 'open' | 'gone' = 'new';
  #drainOrder: StopOrder | undefined;
  #claimsMore = true;
  #isSettleDue = false;
  #gatherTimer: NodeJS.Timeout | undefined;
  #calls = 0;
  /** Reconciling needs a moment with no call in flight, so from when it is due none is sent. */
  #reconciling: 'due' | 'under way' | undefined;
  #reconcileAt: number;

  constructor(parts: WorkerParts, listener: BatchListener, job: SlotOwner, task: TaskDescription) {
    this.#parts = parts;
    this.#listener = listener;
    this.job = job;
    this.task = task;
    this.#lease = { job, id: randomUUID(), ms: task.lease };
    this.#renewal = new LeaseRenewal(parts.ledger, this.#lease, this);
    this.#reconcileAt = now() + task.lease;
  }

  get runUntil(): number {
    return this.#renewal.runUntil;
  }

  get isRevoked(): boolean {
    return this.#state === 'gone';
  }

  get room(): number {
    return this.#state === 'gone' || this.#reconciling || !this.#claimsMore ? 0 : LEASE_CAPACITY - this.#seats;
  }

  /** Claims a slot's share with up to `seats` seats. Returns false if the lease had closed, and the slot is unused. */
  claim(offer: string, seats: number): Promise<boolean> {
    this.#seats += seats;
    this.#parts.seats.take(seats);
    const opening =
      this.#state === 'new' ? { worker: this.#parts.workerId, exclusive: this.task.exclusive } : undefined;
    // Slots come one at a time, and have a lane of their own.
    return this.#advance({ lane: 2, ended: [], successors: 0, offer: { id: offer, seats }, opening }, seats, []);
  }

  /** The lease closes once its attempts have ended. */
  claimNoMore(): void {
    this.#claimsMore = false;
  }

  /** Stops every attempt, those that a call in flight may yet bring too, and claims no more. */
  drain(order: StopOrder): void {
    this.#drainOrder = order;
    this.claimNoMore();
    for (const attempt of this.#live) attempt.stop(order);
  }

  hear(news: Renewal | 'gone'): void {
    const at = now();
    if (news === 'gone') this.#state = 'gone';
    let leaving = [...this.#live];
    let order = news === 'gone' ? stopNow(REAPED, at) : orderForState(news.state, at, this.task.stopTimeout);
    if (!order && news !== 'gone' && news.keep !== undefined) {
      order = stopBy("The job's width was lowered", at, at + this.task.stopTimeout);
      leaving = leaving.filter((attempt) => !attempt.isStopping).slice(news.keep);
    }
    if (order) for (const attempt of leaving) attempt.stop(order);
  }

  warning(): string | undefined {
    return warningAbout([...this.#live], this, this.#parts.workerId);
  }

  tick(at: number, elapsedMs: number): void {
    if (at >= this.#reconcileAt) this.#reconciling ??= 'due';
    if (this.#reconciling) this.#settleEnded();
    for (const attempt of this.#live) attempt.tick(at, elapsedMs);
  }

  serveSaves(attempt: Claimed): SaveService {
    return new SaveService(this.#parts.ledger.workers.checkpoints(this.#lease, attempt), this.#parts.uploads);
  }

  note(attempt: Claimed, kind: 'progress' | 'output', text: string): void {
    // A note is not worth retrying, and there is nothing to do if it is refused.
    this.#parts.ledger.workers.note(this.#lease, attempt, kind, text).catch(() => {});
  }

  ended(attempt: EndedAttempt): void {
    this.#listener.attemptEnded(attempt);
    this.#live.delete(attempt);
    this.#ended.push(attempt);
    if (this.#isSettleDue) return;
    this.#isSettleDue = true;
    setImmediate(this.#settleEnded);
  }

  readonly #settleEnded = (): void => {
    this.#isSettleDue = false;
    if (this.#reconciling === 'due' && this.#calls === 0) void this.#reconcile();
    if (this.#reconciling || this.#ended.length === 0) return;
    if (this.#expectsMoreEndings()) {
      this.#gatherTimer = this.#gatherTimer?.refresh() ?? setTimeout(this.#settleEnded, GATHER.ms);
      return;
    }
    const lane = this.#freeLanes.pop();
    if (lane !== undefined) void this.#settle(lane, this.#ended.splice(0));
  };

  /** A call costs as much as ten short attempts, so a few of those wait a moment for others that were claimed with them. */
  #expectsMoreEndings(): boolean {
    const [first] = this.#ended;
    return this.#ended.length < Math.min(GATHER.attempts, this.#seats) && now() - (first?.claimedAt ?? 0) < GATHER.ms;
  }

  async #settle(lane: number, ended: EndedAttempt[]): Promise<void> {
    const { seats, waitingJobs } = this.#parts;
    const at = now();
    const mayHaveToShare = seats.free === 0 && this.#claimsMore && ended.some(({ sliceEnd }) => sliceEnd <= at);
    this.#calls++;
    const look = mayHaveToShare && waitingJobs.refresh(at);
    if (look) await look;
    const mustShare = mayHaveToShare && waitingJobs.hasOneBefore(this.job);
    const slices: number[] = [];
    if (this.#claimsMore && at < this.runUntil) {
      for (const { sliceEnd } of ended) if (!mustShare || sliceEnd > at) slices.push(sliceEnd);
    }
    await this.#advance({ lane, ended, successors: slices.length }, ended.length, slices);
    this.#calls--;
    this.#freeLanes.push(lane);
    this.#settleEnded();
  }

  /** `seats` is how many this step holds, and `slices` what its new attempts inherit. */
  async #advance(step: Step, seats: number, slices: number[]): Promise<boolean> {
    const parts = this.#parts;
    this.#calls++;
    const reply = await parts.ledger.workers.advance(this.#lease, step);
    this.#calls--;
    const attempts = reply === 'gone' ? [] : this.#accept(reply, slices);
    if (reply === 'gone' || reply.live === 0) this.hear('gone');
    else if (reply.state !== 'running') this.hear({ state: reply.state, keep: undefined });

    this.#seats -= seats - attempts.length;
    if (this.#seats === 0) this.#close();
    parts.seats.give(seats - attempts.length);
    if (this.#drainOrder) this.drain(this.#drainOrder);
    const starting = attempts.filter(({ hasEnded }) => !hasEnded);
    if (starting.length > 0) parts.runners.assign(this, starting);
    return reply !== 'gone';
  }

  #accept(reply: Advance, slices: number[]): LiveAttempt[] {
    if (reply.refused > 0) this.#reconciling ??= 'due';
    if (reply.retryInMs > 0) this.#parts.retryTimers.set(this.job, reply.retryInMs);
    if (reply.definition && this.#state === 'new') {
      this.description = { team: this.job.team, id: this.job.id, ...reply.definition };
      this.#state = 'open';
      this.#renewal.start();
      this.#listener.opened(this);
    }
    const freshSlice = now() + SLICE_MS;
    return reply.claimed.map((claimed, at) => {
      const attempt = new LiveAttempt(this, claimed);
      attempt.sliceEnd = slices[at] ?? freshSlice;
      this.#live.add(attempt);
      return attempt;
    });
  }

  async #reconcile(): Promise<void> {
    this.#reconciling = 'under way';
    const held = await this.#parts.ledger.workers.held(this.#lease);
    const { forgotten, unrecorded } = reconcile(held, [...this.#live, ...this.#ended]);
    for (const attempt of unrecorded) attempt.stop(stopNow(REAPED, now()));
    if (forgotten.length > 0) {
      const fields = { team: this.job.team, job: this.job.id, units: forgotten.map(({ index }) => index) };
      this.#parts.log.warn(fields, 'Redis lost writes, so these units run again');
      await this.#advance({ lane: 0, ended: forgotten, successors: 0 }, 0, []);
    }
    this.#reconciling = undefined;
    this.#reconcileAt = now() + this.#lease.ms;
    this.#settleEnded();
  }

  #close(): void {
    this.#state = 'gone';
    this.#renewal.stop();
    this.#parts.runners.forget(this);
    this.#listener.closed(this);
  }
}
