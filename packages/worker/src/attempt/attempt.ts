import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Brief, Claimed, Ending, JobRef } from '@spotbatch/ledger';
import { encodeResult, type UnitProgress } from '@spotbatch/protocol';
import type { Logger } from '@spotbatch/runtime';
import { NEVER, now } from '../clock.ts';
import type { PreparedTask } from '../tasks/prepare.ts';
import { describeError, failureOf } from './failure.ts';
import { conform } from './input.ts';
import { Interruption, interrupted, type Stop, timedOut } from './stop.ts';
import { UnitView } from './unit-view.ts';

/** How long an attempt that has timed out gets to obey its signal. */
const TIMEOUT_GRACE_MS = 2000;
const PROGRESS_EVERY_MS = 1000;
/** A success at the first attempt goes into the unit's history only for the first units, and for slow ones. */
const REMEMBERED = { firstUnits: 100, slowerThanMs: 1000 };

/** What an attempt needs from whoever runs it. */
export interface AttemptHost {
  readonly job: JobRef;
  readonly brief: Brief;
  readonly task: PreparedTask;
  readonly log: Logger;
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
  /** Until then the attempt's seat stays with its job, whoever else is waiting. */
  sliceEnd = 0;
  timeoutAt = NEVER;
  ending: Ending | undefined;
  #startedAt: number | undefined;
  #stop: Stop | undefined;
  /** Set once the attempt was unwound or signalled: how it ends, whatever the task does next. */
  #fate: Ending | undefined;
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
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  get log(): Logger {
    this.#log ??= this.host.log.child({ unit: this.index, attempt: this.number });
    return this.#log;
  }

  get isStopping(): boolean {
    return this.#stop !== undefined;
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
      ending = failureOf(thrown, task.onError);
    }
    // A task that held the event loop has had no tick to time it out.
    if (this.timeoutAt !== NEVER) this.#checkTimeout(now());
    this.#end(this.#fate ?? ending, false);
  }

  /** Of several orders, the earliest times apply. */
  stop(order: Stop): void {
    const { why, signalAt, abandonAt } = this.#stop ?? order;
    this.#stop = { why, signalAt: Math.min(signalAt, order.signalAt), abandonAt: Math.min(abandonAt, order.abandonAt) };
  }

  /** Withdraws an order whose cause has passed, if it was the first and has had no effect yet. */
  reprieve(why: string): void {
    if (this.#stop?.why === why && !this.#fate) this.#stop = undefined;
  }

  tick(at: number): void {
    if (this.#startedAt === undefined) return;
    if (this.#progress && at - Math.max(this.#progressSentAt, this.#startedAt) >= PROGRESS_EVERY_MS) {
      this.host.note(this, 'progress', JSON.stringify(this.#progress));
      this.#progress = undefined;
      this.#progressSentAt = at;
    }
    this.#checkTimeout(at);
    const stop = this.#stop;
    if (!stop || at < stop.signalAt) return;
    this.#fate ??= interrupted(stop.why);
    if (!this.signal.aborted) this.#controller?.abort(new Interruption(stop.why));
    // Never in the tick that fired the signal: after a pause of the whole process the task has not seen it yet.
    else if (at >= stop.abandonAt) this.#end(this.#fate, true);
  }

  reportProgress(fraction: number, message?: string): void {
    const known = Math.min(1, Math.max(0, Number(fraction) || 0));
    this.#progress =
      message === undefined ? { fraction: known } : { fraction: known, message: String(message).slice(0, 200) };
  }

  async boundary(): Promise<void> {
    await nextTurn();
    if (!this.#stop) return;
    this.#fate ??= interrupted(this.#stop.why);
    throw new Interruption(this.#stop.why);
  }

  #checkTimeout(at: number): void {
    if (at < this.timeoutAt || this.#fate) return;
    const ending = timedOut(this.host.brief.plan.attemptTimeoutMs ?? 0);
    this.#fate = failureOf(ending.error, this.host.task.onError);
    this.stop({ why: ending.error.message, signalAt: at, abandonAt: at + TIMEOUT_GRACE_MS });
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

  #end(ending: Ending, abandoned: boolean): void {
    if (this.ending) return;
    this.ending = ending;
    this.host.ended(this, abandoned);
  }
}
