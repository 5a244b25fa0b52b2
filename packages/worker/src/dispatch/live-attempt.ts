import type { Claimed, Ending } from '@spotbatch/ledger';
import type { UnitProgress } from '@spotbatch/protocol';
import { formatDuration } from '@spotbatch/protocol/duration';
import { interrupted } from '../attempt/failure.ts';
import { NEVER, now } from '../clock.ts';
import type { AssignedJob, Assignment, Placement } from '../runners/assignment.ts';
import type { AttemptDescription, AttemptReport, AttemptResult } from '../runners/protocol.ts';
import { endingOfFailure } from './error-rules.ts';
import type { SaveService } from './save-service.ts';
import { earliestOf, type StopOrder, stopNow } from './stop-orders.ts';

/** How long a task gets to unwind once its last save is over. */
const UNWIND_MS = 1000;
/** If the runner was busy for this share of an attempt's timeout, the timeout may be a neighbour's doing. */
const CROWDED_SHARE = 0.2;
/** Attempts that shared a runner which crashed or stalled run again in this many groups. */
const GROUPS_APART = 4;
/** A success at the first attempt goes into the unit's history only for the first units, and for slow ones. */
const REMEMBERED = { firstUnits: 100, slowerThanMs: 1000 };

/** What a live attempt needs from the lease that it belongs to. */
export interface AttemptOwner extends AssignedJob {
  serveSaves(attempt: Claimed): SaveService;
  note(attempt: Claimed, kind: 'progress' | 'output', text: string): void;
  /** Called once. */
  ended(attempt: EndedAttempt): void;
}

export type EndedAttempt = LiveAttempt & { ending: Ending };

let lastId = 0;

/** A claimed attempt as the dispatcher sees it: it keeps the attempt's time, tells it to stop, and decides its ending. */
export class LiveAttempt implements Assignment {
  readonly job: AttemptOwner;
  readonly description: AttemptDescription;
  readonly index: number;
  readonly fence: number;
  readonly shareLimit: number | undefined;
  readonly claimedAt = now();
  /** Until then the attempt's seat stays with its job, whoever else is waiting. */
  sliceEnd = 0;
  ending: Ending | undefined;
  /** Whether it left with work that no checkpoint holds. */
  hasLostWork = false;
  /** What it had not yet reported when it ended. */
  lastProgress: UnitProgress | undefined;
  #runner: Placement | undefined;
  #startedAt = 0;
  #busyMsAtStart = 0;
  #timeoutAt = NEVER;
  #timedOut: 'by itself' | 'among others' | undefined;
  #stop: StopOrder | undefined;
  #isSignalled = false;
  #wasSavingAt = Number.NEGATIVE_INFINITY;
  #wasAskedToMove = false;
  #saves: SaveService | undefined;

  constructor(job: AttemptOwner, { index, attempt, fence, item, itemNote, shareLimit }: Claimed) {
    this.job = job;
    this.description = { id: ++lastId, job: job.number, index, attempt, fence, item, itemNote };
    this.index = index;
    this.fence = fence;
    this.shareLimit = shareLimit;
  }

  get hasEnded(): boolean {
    return this.ending !== undefined;
  }

  get isStopping(): boolean {
    return this.#stop !== undefined;
  }

  get isStarted(): boolean {
    return this.#runner !== undefined;
  }

  get canMove(): boolean {
    return this.#saves?.hasCommitted === true && !this.#wasAskedToMove;
  }

  /** For how long its runner has not answered. */
  get silentMs(): number {
    return this.#runner?.silentMs ?? 0;
  }

  place(runner: Placement | undefined, at: number): void {
    this.#runner = runner;
    this.#startedAt = at;
    this.#busyMsAtStart = runner?.busyMs ?? 0;
    this.#timeoutAt = runner ? at + this.#timeoutMs : NEVER;
    if (!runner && this.#stop) this.#end(interrupted(this.#stop.why));
  }

  /** Of several orders, the earliest times apply. */
  stop(order: StopOrder): void {
    if (this.ending) return;
    const before = this.#stop;
    this.#stop = earliestOf(before ?? order, order);
    if (!this.#runner) this.#end(interrupted(order.why));
    else if (!before || this.#stop.saveBy < before.saveBy || this.#stop.isShutdown !== before.isShutdown) {
      this.#runner.tellToStop(this, this.#stop);
    }
  }

  askToMove(): void {
    this.#wasAskedToMove = true;
    this.#runner?.tellToStop(this, { why: 'It was moved to a runner with a free core', saveBy: NEVER });
  }

  /** `elapsedMs` have passed since the last tick. */
  tick(at: number, elapsedMs: number): void {
    const runner = this.#runner;
    if (!runner || this.ending) return;
    // Time spent suspended is none of the attempt's own.
    this.#timeoutAt += Math.max(0, Math.min(elapsedMs, at - runner.suspendsAt(this)));
    if (at >= this.#timeoutAt && !this.#timedOut && !this.#isSignalled) this.#timeOut(runner, at);
    const stop = this.#stop;
    if (!stop || at < stop.signalAt) return;
    if (!this.#isSignalled) {
      this.#isSignalled = true;
      // After a pause of the whole worker the deadline may have passed, and the task has yet to see its signal.
      stop.abandonAt = Math.max(stop.abandonAt, at + 100);
      runner.abort(this, stop.why, stop.abandonAt);
    } else if (at >= Math.max(stop.abandonAt, Math.min(this.#wasSavingAt + UNWIND_MS, stop.saveBy + 100))) {
      runner.abandon(this);
      this.#conclude({ ...interrupted(stop.why), hasLostWork: this.#saves !== undefined });
    }
  }

  hear(report: AttemptReport): void {
    if (this.ending) return;
    if (report.type === 'ended') {
      this.lastProgress = report.progress;
      this.#conclude(report);
    } else if (report.type === 'saving') this.#wasSavingAt = now();
    else if (report.type === 'output') this.job.note(this.description, 'output', report.tail);
    else this.job.note(this.description, 'progress', JSON.stringify(report.progress));
  }

  async call(method: string, args: unknown[]): Promise<unknown> {
    this.#saves ??= this.job.serveSaves(this.description);
    return this.#saves.call(method, args);
  }

  interruptToRunApart(why: string, suspects: number): void {
    this.hasLostWork = this.#saves !== undefined;
    if (this.#timedOut === 'by itself') this.#conclude(interrupted(why));
    else this.#end({ ...interrupted(`${why}. It runs again apart`), shareLimit: Math.ceil(suspects / GROUPS_APART) });
  }

  get #timeoutMs(): number {
    return this.job.description.plan.attemptTimeoutMs ?? NEVER;
  }

  #timeOut(runner: Placement, at: number): void {
    const wasBusy = runner.busyMs - this.#busyMsAtStart >= CROWDED_SHARE * this.#timeoutMs;
    this.#timedOut = wasBusy && runner.wasSharedSince(this.#startedAt) ? 'among others' : 'by itself';
    this.stop(stopNow(this.#timeoutMessage, at, at + this.job.task.stopTimeout));
  }

  get #timeoutMessage(): string {
    return `The attempt ran past its attemptTimeout of ${formatDuration(this.#timeoutMs)}`;
  }

  #conclude(result: AttemptResult): void {
    const { onError } = this.job.task;
    if (this.#timedOut === 'by itself') {
      const message = this.#timeoutMessage + (this.silentMs > UNWIND_MS ? ' without yielding to the event loop' : '');
      const error = { name: 'TimeoutError', code: 'attempt_timeout', message };
      this.#end(endingOfFailure({ outcome: 'failed', error, hadRestored: this.#saves?.hasCheckpoint }, onError));
    } else if (result.outcome === 'succeeded') {
      const { index, attempt } = this.description;
      const remember =
        attempt > 1 || index < REMEMBERED.firstUnits || now() - this.#startedAt >= REMEMBERED.slowerThanMs;
      this.#end({ outcome: 'succeeded', result: result.result, remember });
    } else if (this.#timedOut) {
      this.#end({
        ...interrupted(`${this.#timeoutMessage} on a runner that others kept busy. It runs again alone`),
        shareLimit: 1,
      });
    } else if (result.outcome === 'failed') {
      this.#end(endingOfFailure({ ...result, hadRestored: result.hadRestored ?? this.#saves?.hasCheckpoint }, onError));
    } else if (result.outcome === 'interrupted') {
      this.hasLostWork = result.hasLostWork ?? false;
      this.#end({ outcome: 'interrupted', error: result.error, delayMs: result.delayMs });
    } else this.#end({ outcome: 'lost', error: result.error });
  }

  #end(ending: Ending): void {
    if (this.ending) return;
    this.ending = ending;
    this.#saves?.close();
    this.job.ended(this as EndedAttempt);
  }
}
