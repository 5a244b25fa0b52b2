import { setTimeout as sleep } from 'node:timers/promises';
import { UploadQueue } from '@spotbatch/checkpoint';
import type { Ledger, Slot } from '@spotbatch/ledger';
import type { Outcome } from '@spotbatch/protocol';
import type { Logger } from '@spotbatch/runtime';
import { now } from '../clock.ts';
import type { RunnerPool } from '../runners/pool.ts';
import type { TaskDescription } from '../tasks/description.ts';
import { EndingLog } from './ending-log.ts';
import { Intake } from './intake.ts';
import { type BatchListener, LeaseBatch, type WorkerParts } from './lease-batch.ts';
import type { EndedAttempt } from './live-attempt.ts';
import { RetryTimers } from './retry-timers.ts';
import { Seats } from './seats.ts';
import { type StopOrder, stopBy } from './stop-orders.ts';
import { WaitingJobs } from './waiting-jobs.ts';

const TICK_MS = 50;

export interface DispatcherSetting {
  workerId: string;
  concurrency: number;
  ledger: Ledger;
  runners: RunnerPool;
  log: Logger;
}

/** The part of a worker that knows the ledger: it takes slots, claims units, gives them to runners and settles them. */
export class Dispatcher implements BatchListener {
  /** How each task's attempts have ended. */
  readonly outcomes = new Map<string, Record<Outcome, number>>();
  /** Whether an attempt left during a drain without its last save. */
  hasLostWork = false;
  tasks = new Map<string, TaskDescription>();
  readonly #parts: WorkerParts;
  readonly #intake: Intake;
  readonly #endingLog: EndingLog;
  readonly #batches = new Set<LeaseBatch>();
  #drainOrder: StopOrder | undefined;
  #onEmpty: (() => void)[] = [];
  #ticker: NodeJS.Timeout | undefined;
  #tickedAt = 0;

  constructor({ workerId, concurrency, ledger, runners, log }: DispatcherSetting) {
    const seats = new Seats(concurrency, () => this.#intake.wake());
    const waitingJobs = new WaitingJobs(ledger, () => [...this.tasks.keys()]);
    this.#parts = {
      workerId,
      ledger,
      log,
      runners,
      seats,
      waitingJobs,
      retryTimers: new RetryTimers(ledger),
      uploads: new UploadQueue(),
    };
    this.#intake = new Intake(ledger, seats, (slot) => this.#claim(slot));
    this.#endingLog = new EndingLog(log);
  }

  get seatsTaken(): number {
    return this.#parts.seats.taken;
  }

  /** Takes work for these tasks from now on. Attempts that are running keep the options that they began with. */
  serve(tasks: TaskDescription[]): void {
    if (this.#drainOrder) return;
    this.tasks = new Map(tasks.map((task) => [task.name, task]));
    for (const { name } of tasks) {
      if (!this.outcomes.has(name)) this.outcomes.set(name, { succeeded: 0, failed: 0, interrupted: 0, lost: 0 });
    }
    for (const batch of this.#batches) batch.claimNoMore();
    this.#intake.serve([...this.tasks.keys()]);
  }

  /**
   * Resolves once every attempt is settled and the runners have torn down, and at `deadline` at the latest. It can be called
   * again with an earlier deadline.
   */
  async drain(why: string, deadline: number, isShutdown: boolean): Promise<void> {
    const { ledger, runners } = this.#parts;
    // The attempts get most of the time. The rest is for settling those that were given up on, and for `teardown`.
    const reserve = Math.min(1000, (deadline - now()) / 5);
    this.#drainOrder = { ...stopBy(why, now(), deadline - reserve), isShutdown };
    for (const batch of this.#batches) batch.drain(this.#drainOrder);
    const settled = async () => {
      await this.#intake.close();
      if (this.#batches.size > 0) await new Promise<void>((resolve) => this.#onEmpty.push(resolve));
      await Promise.all([ledger.workers.flush(), runners.tidied()]);
    };
    await Promise.race([
      Promise.all([settled(), runners.close(deadline)]),
      sleep(Math.max(0, deadline - now()), undefined, { ref: false }),
    ]);
    this.hasLostWork ||= this.seatsTaken > 0;
  }

  opened(batch: LeaseBatch): void {
    this.#batches.add(batch);
    if (this.#drainOrder) batch.drain(this.#drainOrder);
    if (this.#ticker) return;
    this.#tickedAt = now();
    // After what the runners have written meanwhile: an attempt that ended in time must not be timed out by a late tick.
    this.#ticker = setInterval(() => setImmediate(this.#tick), TICK_MS);
  }

  attemptEnded(attempt: EndedAttempt): void {
    (this.outcomes.get(attempt.job.task.name) as Record<Outcome, number>)[attempt.ending.outcome]++;
    this.#endingLog.add(attempt);
    if (this.#drainOrder) this.hasLostWork ||= attempt.hasLostWork;
  }

  closed(batch: LeaseBatch): void {
    this.#batches.delete(batch);
    if (this.#batches.size === 0) for (const resolve of this.#onEmpty.splice(0)) resolve();
  }

  async #claim({ owner, offer }: Slot): Promise<void> {
    const task = this.tasks.get(owner.task);
    // A reload has taken the task away. The sweep offers the slot again.
    if (!task) return;
    const { seats } = this.#parts;
    const claimFor = (batch: LeaseBatch) => batch.claim(offer, this.#drainOrder ? 0 : Math.min(seats.free, batch.room));
    for (const batch of this.#batches) {
      const isSameJob = batch.job.id === owner.id && batch.job.team === owner.team;
      if (isSameJob && batch.room > 0 && (await claimFor(batch))) return;
    }
    await claimFor(new LeaseBatch(this.#parts, this, owner, task));
  }

  readonly #tick = (): void => {
    const at = now();
    const elapsedMs = at - this.#tickedAt;
    this.#tickedAt = at;
    for (const batch of this.#batches) batch.tick(at, elapsedMs);
    // A runner is not to blame for its silence while the dispatcher itself stood still.
    this.#parts.runners.tick(at, Math.min(elapsedMs, 2 * TICK_MS));
    if (this.#batches.size > 0) return;
    clearInterval(this.#ticker);
    this.#ticker = undefined;
  };
}
