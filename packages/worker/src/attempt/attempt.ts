import { setTimeout as sleep } from 'node:timers/promises';
import type { Brief, Claimed, Ending, JobRef } from '@spotbatch/ledger';
import { encodeResult, type UnitProgress } from '@spotbatch/protocol';
import type { Logger } from '@spotbatch/runtime';
import { NEVER, now } from '../clock.ts';
import type { PreparedTask } from '../tasks/prepare.ts';
import { describeError, failureOf } from './failure.ts';
import { conform } from './input.ts';
import { type SaveLedger, type SaveSetting, Saving } from './saving.ts';
import { earliestOf, Interruption, interrupted, type Stop, timedOut } from './stop.ts';
import { UnitView } from './unit-view.ts';

/** How long an attempt that has timed out gets to obey its signal. */
const TIMEOUT_GRACE_MS = 2000;
/** How long a task gets to unwind once its last save is over. */
const UNWIND_MS = 1000;
const PROGRESS_EVERY_MS = 1000;
/** A success at the first attempt goes into the unit's history only for the first units, and for slow ones. */
const REMEMBERED = { firstUnits: 100, slowerThanMs: 1000 };

/** What an attempt needs from whoever runs it. */
export interface AttemptHost {
  readonly job: JobRef;
  readonly brief: Brief;
  readonly task: PreparedTask;
  readonly log: Logger;
  readonly saving: SaveSetting;
  saveLedger(attempt: Attempt): SaveLedger;
  note(attempt: Attempt, kind: 'progress' | 'output', text: string): void;
  /** Called once. With `abandoned`, the task's code may still be running. */
  ended(attempt: Attempt, abandoned: boolean): void;
}

/** One run of one unit, from the call of its task to its ending. It has no timers: its host calls `tick`. */
export class Attempt {
  readonly host: AttemptHost;
  readonly index: number;
  readonly fence: number;
  readonly number: number;
  readonly item: string | undefined;
  readonly itemNote: Claimed['itemNote'];
  /** Until then the attempt's seat stays with its job, whoever else is waiting. */
  sliceEnd = 0;
  timeoutAt = NEVER;
  ending: Ending | undefined;
  /** Set by the ending of an attempt that used checkpoints or a folder: resolves when it has tidied up after them. */
  tidied: Promise<unknown> | undefined;
  /** The task's latest call that may wait for a save. Time spent in one is not held against it. */
  lastCall: Promise<unknown> | undefined;
  #watchedCall: Promise<unknown> | undefined;
  #waitingUntil = 0;
  #startedAt: number | undefined;
  #stop: Stop | undefined;
  #stoppedFor = '';
  /** Set once the attempt was signalled: how it ends, whatever the task does next. */
  #fate: Ending | undefined;
  #saving: Saving | undefined;
  #controller: AbortController | undefined;
  #log: Logger | undefined;
  #progress: UnitProgress | undefined;
  #progressSentAt = 0;

  constructor(host: AttemptHost, claimed: Claimed) {
    this.host = host;
    this.index = claimed.index;
    this.fence = claimed.fence;
    this.number = claimed.attempt;
    this.item = claimed.item;
    this.itemNote = claimed.itemNote;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  get log(): Logger {
    this.#log ??= this.host.log.child({ unit: this.index, attempt: this.number });
    return this.#log;
  }

  get saving(): Saving {
    if (this.#saving) return this.#saving;
    if (this.ending) throw new Interruption('This attempt has ended, and can no longer use checkpoints');
    this.#saving = new Saving(this, this.#startedAt ?? now());
    this.#requestLastSave();
    return this.#saving;
  }

  /** The order to stop, if it has one. */
  get order(): Stop | undefined {
    return this.#stop;
  }

  get unsentProgress(): UnitProgress | undefined {
    return this.#progress;
  }

  get isStopping(): boolean {
    return this.#stop !== undefined;
  }

  /** Whether it had state, and left with work that no checkpoint holds. */
  get hasLostWork(): boolean {
    return this.ending?.outcome === 'interrupted' && this.#saving?.checkpointer.lastSaveLanded === false;
  }

  /** Sets the clock going. `run` must follow at once. */
  begin(at: number): void {
    this.#startedAt = at;
    this.timeoutAt = at + (this.host.brief.plan.attemptTimeoutMs ?? NEVER);
  }

  async run(): Promise<void> {
    if (this.#stop) return this.#end(interrupted(this.#stop.why), false);
    const { task } = this.host;
    let ending: Ending;
    try {
      const unit = new UnitView(this);
      if (task.params) unit.params = await conform(task.params, unit.params, 'params');
      if (task.item) unit.item = await conform(task.item, unit.item, 'item');
      ending = this.#succeed(await task.run(unit));
    } catch (thrown) {
      const wasStopped = this.#stoppedFor !== '' && thrown instanceof Interruption;
      ending = wasStopped ? interrupted(this.#stoppedFor) : failureOf(thrown, task.onError);
    }
    // A task that held the event loop has had no tick to time it out.
    if (this.timeoutAt !== NEVER) this.#checkTimeout(now());
    if (this.#saving) ending = await this.#afterSaving(this.#saving, this.#fate ?? ending);
    else if (this.#fate) ending = this.#fate;
    this.#end(ending, false);
  }

  /** Of several orders, the earliest times apply. */
  stop(order: Stop): void {
    const before = this.#stop;
    this.#stop = earliestOf(before ?? order, order);
    this.#stoppedFor = this.#stop.why;
    if (!before || this.#stop.saveBy < before.saveBy) this.#requestLastSave();
  }

  /** Withdraws an order whose cause has passed, if it was the only one. A task with boundaries still saves and leaves. */
  reprieve(why: string): void {
    if (this.#stop?.why === why && this.#stop.saveBy === NEVER && !this.#fate) this.#stop = undefined;
  }

  tick(at: number): void {
    if (this.#startedAt === undefined) return;
    if (this.#progress && at - Math.max(this.#progressSentAt, this.#startedAt) >= PROGRESS_EVERY_MS) {
      this.host.note(this, 'progress', JSON.stringify(this.#progress));
      this.#progress = undefined;
      this.#progressSentAt = at;
    }
    this.#saving?.tick(at);
    this.#checkTimeout(at);
    const stop = this.#stop;
    if (!stop || at < stop.signalAt) return;
    this.#fate ??= interrupted(stop.why);
    this.#watchLastCall();
    if (!this.signal.aborted) this.#controller?.abort(new Interruption(stop.why));
    // Never in the tick that fired the signal: after a pause of the whole process the task has not seen it yet.
    else if (at >= Math.max(stop.abandonAt, Math.min(this.#waitingUntil + UNWIND_MS, stop.saveBy + 100))) {
      this.#end(this.#fate, true);
    }
  }

  reportProgress(fraction: number, message?: string): void {
    const known = Math.min(1, Math.max(0, Number(fraction) || 0));
    this.#progress =
      message === undefined ? { fraction: known } : { fraction: known, message: String(message).slice(0, 200) };
  }

  /** The ending does not wait for this work, so a slow disk cannot change it. A drain does wait. */
  tidyWith(work: Promise<void>): void {
    this.tidied = Promise.all([this.tidied, work]);
  }

  #requestLastSave(): void {
    if (!this.#stop || !this.#saving) return;
    this.#saving.checkpointer.requestStop({
      withinMs: this.#stop.saveBy - now(),
      error: new Interruption(this.#stop.why),
    });
  }

  #watchLastCall(): void {
    const call = this.lastCall;
    if (!call || call === this.#watchedCall) return;
    this.#watchedCall = call;
    const before = this.#waitingUntil;
    const tick = now();
    this.#waitingUntil = NEVER;
    const over = () => {
      // One that was over already earns nothing, or a task could stay for ever by calling again and again.
      if (call === this.#watchedCall) this.#waitingUntil = now() - tick < 1 && before !== NEVER ? before : now();
    };
    call.then(over, over);
  }

  #checkTimeout(at: number): void {
    if (at < this.timeoutAt || this.#fate) return;
    const { task, brief } = this.host;
    const { error } = timedOut(brief.plan.attemptTimeoutMs ?? 0);
    this.#fate = failureOf(error, task.onError);
    this.stop({ why: error.message, signalAt: at, abandonAt: at + TIMEOUT_GRACE_MS, saveBy: at + task.stopTimeout });
  }

  #succeed(value: unknown): Ending {
    try {
      const result = value === undefined ? undefined : encodeResult(value);
      const isSlow = now() - (this.#startedAt ?? 0) >= REMEMBERED.slowerThanMs;
      return {
        outcome: 'succeeded',
        result,
        remember: isSlow || this.number > 1 || this.index < REMEMBERED.firstUnits,
      };
    } catch (thrown) {
      // Doing the work again would only give the same result.
      const { stack: _, ...error } = describeError(thrown);
      return { outcome: 'failed', error, action: 'fail-unit' };
    }
  }

  /** What happened to its checkpoints overrules what the task made of it. */
  async #afterSaving({ checkpointer }: Saving, ending: Ending): Promise<Ending> {
    const { onError, stopTimeout } = this.host.task;
    if (ending === this.#fate && ending.outcome === 'failed') return ending;
    if (ending.outcome === 'succeeded') await checkpointer.succeeded();
    const { failure } = checkpointer;
    if (failure && !(failure instanceof Interruption)) return failureOf(failure, onError);
    if (checkpointer.hasUnwound) return interrupted(this.#stoppedFor);
    if (ending.outcome !== 'succeeded') {
      // The next attempt should start from the save that is on its way.
      this.lastCall = Promise.race([checkpointer.settled(), sleep(stopTimeout, undefined, { ref: false })]);
      await this.lastCall;
    }
    return ending;
  }

  #end(ending: Ending, abandoned: boolean): void {
    if (this.ending) return;
    this.ending = ending.outcome === 'failed' && !this.#saving?.hasRestored ? { ...ending, unrestored: true } : ending;
    this.#saving?.report(ending.outcome);
    if (this.#saving) this.tidyWith(this.#saving.checkpointer.close());
    this.host.ended(this, abandoned);
  }
}
