import { setTimeout as sleep } from 'node:timers/promises';
import { encodeResult, type UnitProgress } from '@spotbatch/protocol';
import type { Logger } from '@spotbatch/runtime';
import { NEVER } from '../clock.ts';
import type { AttemptDescription, AttemptResult, Order } from '../runners/protocol.ts';
import type { AttemptContext } from './context.ts';
import { describeError, Interruption, interrupted, resultOfError } from './failure.ts';
import { conform } from './input.ts';
import { Saving } from './saving.ts';
import { type UnitBackend, viewOf } from './unit-view.ts';

const PROGRESS_EVERY_MS = 1000;

/** One run of one unit, inside its runner. The dispatcher keeps its time, and tells it when to stop. */
export class Attempt implements UnitBackend {
  readonly context: AttemptContext;
  readonly description: AttemptDescription;
  leaveBy = NEVER;
  shutdownAt: number | undefined;
  #startedAt = 0;
  #stop: { why: string; saveBy: number } | undefined;
  #hasEnded = false;
  #saving: Saving | undefined;
  #controller: AbortController | undefined;
  #log: Logger | undefined;
  #progress: { unsent: UnitProgress | undefined; sentAt: number } | undefined;

  constructor(context: AttemptContext, description: AttemptDescription) {
    this.context = context;
    this.description = description;
  }

  get id(): number {
    return this.description.id;
  }

  get isStopping(): boolean {
    return this.#stop !== undefined;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  get log(): Logger {
    this.#log ??= this.context.log().child({ unit: this.description.index, attempt: this.description.attempt });
    return this.#log;
  }

  get saving(): Saving {
    if (this.#saving) return this.#saving;
    if (this.#hasEnded) throw new Interruption('This attempt has ended, and can no longer use checkpoints');
    this.#saving = new Saving(this.context, this.description, () => this.log, this.#startedAt);
    this.#requestLastSave();
    return this.#saving;
  }

  async run(): Promise<void> {
    this.#startedAt = performance.now();
    let result: AttemptResult;
    try {
      if (this.#stop) throw new Interruption(this.#stop.why);
      const { task } = this.context;
      const unit = viewOf(this);
      if (task.params) unit.params = await conform(task.params, unit.params, 'params');
      if (task.item) unit.item = await conform(task.item, unit.item, 'item');
      result = succeeded(await task.run(unit));
    } catch (thrown) {
      result = thrown instanceof Interruption ? interrupted(thrown.message) : resultOfError(thrown);
    }
    // A task that has seen its signal may have returned with its work undone.
    if (this.#controller?.signal.aborted) result = interrupted(this.#stop?.why ?? '');
    if (this.#saving) result = await this.#afterSaving(this.#saving, result);
    this.#end(result);
  }

  /** Boundaries save and unwind from now on. It can be called again with less time. */
  stop({ why, saveWithinMs, isShutdown }: Extract<Order, { type: 'stop' }>): void {
    this.#stop = { why, saveBy: performance.now() + (saveWithinMs ?? NEVER) };
    if (isShutdown) this.shutdownAt ??= performance.now();
    this.#requestLastSave();
  }

  abort(why: string, leaveWithinMs: number): void {
    this.leaveBy = performance.now() + leaveWithinMs;
    this.#controller ??= new AbortController();
    this.#controller.abort(new Interruption(why));
  }

  tick(at: number): void {
    if (this.#progress && at - this.#progress.sentAt >= PROGRESS_EVERY_MS) this.#sendProgress(at);
    this.#saving?.tick(at);
    if (this.leaveBy !== NEVER && this.#saving?.isAwaited) this.context.report({ type: 'saving', id: this.id });
  }

  reportProgress(fraction: number, message?: string): void {
    const known = Math.min(1, Math.max(0, Number(fraction) || 0));
    this.#progress ??= { unsent: undefined, sentAt: this.#startedAt };
    this.#progress.unsent =
      message === undefined ? { fraction: known } : { fraction: known, message: String(message).slice(0, 200) };
    // A task that never yields gets no tick.
    const at = performance.now();
    if (at - this.#progress.sentAt >= PROGRESS_EVERY_MS) this.#sendProgress(at);
  }

  #sendProgress(at: number): void {
    if (!this.#progress?.unsent || this.#hasEnded) return;
    this.context.report({ type: 'progress', id: this.id, progress: this.#progress.unsent });
    this.#progress = { unsent: undefined, sentAt: at };
  }

  #requestLastSave(): void {
    if (!this.#stop) return;
    const { why, saveBy } = this.#stop;
    this.#saving?.checkpointer.requestStop({ withinMs: saveBy - performance.now(), error: new Interruption(why) });
  }

  /** What happened to its checkpoints overrules what the task made of it. */
  async #afterSaving(saving: Saving, result: AttemptResult): Promise<AttemptResult> {
    const { checkpointer } = saving;
    if (result.outcome === 'succeeded') await saving.awaited(checkpointer.succeeded({ final: saving.endsWithSave }));
    const { failure } = checkpointer;
    if (failure && !(failure instanceof Interruption)) return resultOfError(failure);
    if (checkpointer.hasUnwound) return interrupted(this.#stop?.why ?? '');
    if (result.outcome !== 'succeeded') {
      // The next attempt should start from the save that is on its way.
      const patience = sleep(this.context.task.stopTimeout, undefined, { ref: false });
      await saving.awaited(Promise.race([checkpointer.settled(), patience]));
    }
    return result;
  }

  #end(result: AttemptResult): void {
    const saving = this.#saving;
    if (saving) {
      if (result.outcome === 'failed') result.hadRestored = saving.hasRestored;
      if (result.outcome === 'interrupted') result.hasLostWork = saving.checkpointer.lastSaveLanded === false;
      saving.report(result.outcome);
      this.context.tidyWith(saving.checkpointer.close());
    }
    this.#hasEnded = true;
    this.context.report({ type: 'ended', id: this.id, progress: this.#progress?.unsent, ...result });
  }
}

function succeeded(value: unknown): AttemptResult {
  try {
    return { outcome: 'succeeded', result: value === undefined ? undefined : encodeResult(value) };
  } catch (thrown) {
    // Doing the work again would only give the same result.
    const { stack: _, ...error } = describeError(thrown);
    return { outcome: 'failed', error, action: 'fail-unit' };
  }
}
