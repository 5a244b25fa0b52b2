import {
  type CheckpointEvent,
  Checkpointer,
  type Measurements,
  type RestoreOptions,
  type Store,
} from '@spotbatch/checkpoint';
import { paceWarnings } from '@spotbatch/checkpoint/interval';
import { type CheckpointPace, formatDuration, type Outcome } from '@spotbatch/protocol';
import { checkpointIdentity } from '@spotbatch/protocol/identity';
import type { Logger } from '@spotbatch/runtime';
import type { AttemptDescription } from '../runners/protocol.ts';
import { usableScratch } from '../scratch.ts';
import type { AttemptContext } from './context.ts';
import { type SaveCalls, saveCallsOver } from './save-calls.ts';

const REPORT_EVERY_MS = 2000;
/** An attempt whose first save is this long overdue may never make one. */
const NEVER_SAVES_MS = 5000;

/**
 * A rejection that nobody handles would end the runner. Nothing is lost where a task forgets to await a save: a failed save
 * is reported, and a stop decides the outcome, all the same.
 */
export function mayGoUnawaited(call: Promise<void>): Promise<void> {
  call.catch(() => {});
  return call;
}

/** One attempt's checkpointer, tied to its job: it logs what happens and reports what it measures. */
export class Saving {
  readonly checkpointer: Checkpointer;
  /** Whether the task was given a checkpoint's state. */
  hasRestored = false;
  /** Whether the last save that a program handed over is the state in which it ended. */
  endsWithSave = false;
  readonly #context: AttemptContext;
  readonly #index: number;
  readonly #log: () => Logger;
  readonly #calls: SaveCalls;
  #reportAt = 0;
  #usesStore = false;
  /** Why this attempt did not start from where its unit had got to. */
  #setback: string | undefined;
  /** Why the store last kept the restore waiting. */
  #restoreError: string | undefined;
  #warned = 0;
  #waits = 0;
  #lastBoundary: Promise<void> | undefined;
  #firstDueAt: number | undefined;

  /** `startedAt` is by `performance.now()`. */
  constructor(context: AttemptContext, attempt: AttemptDescription, log: () => Logger, startedAt: number) {
    const { job, task } = context;
    const { version, every, min, max } = task.checkpoint;
    this.#context = context;
    this.#index = attempt.index;
    this.#log = log;
    this.#calls = saveCallsOver((method, args) => context.call(attempt.id, method, args));
    this.checkpointer = new Checkpointer({
      address: { team: job.team, job: job.id, incarnation: String(job.incarnation), unit: attempt.index },
      fence: attempt.fence,
      ledger: this.#calls,
      uploads: this.#calls,
      threadLink: context.threadLink && { ...context.threadLink, argument: attempt.id },
      store: () => this.#beginUsingStore(),
      ...checkpointIdentity(job, attempt),
      meanBetweenLossesMs: () => context.facts().losses.meanMs,
      interval: { fixedMs: every, minMs: min, maxMs: max },
      version,
      startedAt,
      get scratchDir() {
        return usableScratch(context.scratchDir);
      },
      onEvent: (event) => this.#observe(event),
    });
  }

  /** Whether the attempt is waiting for a save. That time is not held against it once its signal has fired. */
  get isAwaited(): boolean {
    return this.#waits > 0;
  }

  /** Counts the attempt as waiting until `call` settles. The call may go unawaited. */
  awaited<Value>(call: Promise<Value>): Promise<Value> {
    const over = () => void this.#waits--;
    this.#waits++;
    call.then(over, over);
    return call;
  }

  restore<State>(options?: RestoreOptions<State>): Promise<State | undefined> {
    return this.checkpointer.restore(options);
  }

  boundary(getState?: () => unknown): Promise<void> {
    const call = this.checkpointer.boundary(getState);
    // Idle boundaries all give the same promise, and so cost nothing here.
    if (call !== this.#lastBoundary) this.#lastBoundary = this.awaited(call);
    return call;
  }

  tick(at: number): void {
    if (this.#usesStore && this.checkpointer.isSaveDue) this.#firstDueAt ??= at;
    if (at >= this.#reportAt) this.report();
  }

  report(outcome?: Outcome): void {
    const { store } = this.#context;
    // A task that only marks boundaries, and has no state, has nothing to report.
    if (!store || !this.#usesStore) return;
    this.#reportAt = performance.now() + REPORT_EVERY_MS;
    const measured = this.checkpointer.measurements();
    const { saves, failedSaves, totalStallMs, restoreMs, unsavedMs } = measured;
    const totals = { saves, failedSaves, stallsMs: Math.round(totalStallMs), restoringMs: Math.round(restoreMs ?? 0) };
    const notes = [this.#setback, this.#describeNoSave(measured)].filter((note) => note !== undefined);
    const hasNews =
      measured.stallMs !== null || measured.saveError !== null || this.#restoreError !== undefined || notes.length > 0;
    const latest = hasNews ? this.#pace(measured, notes) : undefined;
    const report = {
      totals,
      unsavedMs: Math.round(unsavedMs),
      everyMs: REPORT_EVERY_MS,
      outcome,
      latest,
      store: store.url,
    };
    this.#calls.measure(report).catch(() => {});
  }

  /** The first report tells the coordinator that this job has objects to clean up, so it goes before any is written. */
  #beginUsingStore(): Store | undefined {
    this.#usesStore = true;
    this.report();
    return this.#context.store;
  }

  #describeNoSave({ stallMs, saveError, restoreMs, unsavedMs }: Measurements): string | undefined {
    const overdueMs = performance.now() - (this.#firstDueAt ?? Number.POSITIVE_INFINITY);
    if (stallMs !== null || saveError !== null || restoreMs === null || Math.min(overdueMs, unsavedMs) < NEVER_SAVES_MS)
      return undefined;
    const remedy = this.#context.task.program
      ? 'The program has not answered the request "save" in SPOTBATCH_CONTROL'
      : 'Call boundary() with its state as it works';
    return `Unit ${this.#index} has worked for ${formatDuration(unsavedMs)} without saving, and would lose all of that with its machine. ${remedy}.`;
  }

  #pace(measured: Measurements, notes: string[]): CheckpointPace {
    const { losses, noticeMs } = this.#context.facts();
    const { stallMs, meanBetweenLossesMs, intervalMs, publishMs, bytes, restoreMs } = measured;
    const saveError = measured.saveError ?? (restoreMs === null ? this.#restoreError : undefined) ?? null;
    const warnings = [...notes, ...paceWarnings({ ...measured, noticeMs })];
    if (warnings.length > this.#warned) this.#log().warn({ warnings }, 'checkpoints are at risk');
    this.#warned = Math.max(this.#warned, warnings.length);
    return {
      stallMs,
      meanBetweenLossesMs,
      meanIsMeasured: losses.measured,
      intervalMs,
      publishMs,
      bytes,
      saveError,
      warnings,
    };
  }

  #observe(event: CheckpointEvent): void {
    const [log, index] = [this.#log(), this.#index];
    if (event.type === 'saved') {
      log.debug(
        { sequence: event.ref.sequence, bytes: event.ref.bytes, sentBytes: event.sentBytes },
        'checkpoint committed',
      );
    } else if (event.type === 'restored') {
      this.hasRestored = true;
      const passedOver = event.passedOver.map(({ sequence }) => sequence);
      log[passedOver.length > 0 ? 'warn' : 'info']({ sequence: event.ref.sequence, passedOver }, 'checkpoint restored');
      if (passedOver.length > 0) {
        this.#setback = `Unit ${index} went back to checkpoint ${event.ref.sequence}: ${passedOver.join(' and ')} turned out damaged, or attempts kept failing from there.`;
      }
    } else if (event.type === 'adopted') {
      log.warn({ sequence: event.ref.sequence }, 'adopted checkpoints that Redis had forgotten');
    } else if (event.type === 'nothing_to_resume') {
      log.warn('the job to resume from has no checkpoint of this unit, so it starts from nothing');
      this.#setback = `Unit ${index} started from nothing: the job to resume from has no checkpoint of it.`;
    } else {
      if (event.type === 'restore_delayed') this.#restoreError = event.error.message;
      log.warn({ event: event.type, reason: event.error.message }, 'checkpoint trouble');
    }
    this.#reportAt = 0;
  }
}
