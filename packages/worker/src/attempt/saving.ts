import {
  type CheckpointEvent,
  Checkpointer,
  type CheckpointLedger,
  type Measurements,
  type RestoreOptions,
  type Store,
  type UploadTurns,
} from '@spotbatch/checkpoint';
import { paceWarnings } from '@spotbatch/checkpoint/interval';
import type { PaceReport } from '@spotbatch/ledger';
import type { CheckpointPace, Outcome } from '@spotbatch/protocol';
import { checkpointIdentity } from '@spotbatch/protocol/identity';
import { now } from '../clock.ts';
import type { Attempt } from './attempt.ts';

const REPORT_EVERY_MS = 2000;

/** What a worker brings to all its attempts' checkpoints. */
export interface SaveSetting {
  store: Store | undefined;
  uploads: UploadTurns;
  scratchDir: string | undefined;
  /** M, for this worker's fleet. */
  losses: { meanMs: number; measured: boolean };
  /** The warning that this worker expects before it is taken away. */
  noticeMs: number;
}

/** The ledger's part in one attempt's checkpoints. */
export type SaveLedger = CheckpointLedger & { measure(report: PaceReport): Promise<unknown> };

/** One attempt's checkpointer, tied to its job: it logs what happens and reports what it measures. */
export class Saving {
  readonly checkpointer: Checkpointer;
  /** Whether the task was given a checkpoint's state. */
  hasRestored = false;
  readonly #attempt: Attempt;
  readonly #ledger: SaveLedger;
  #reportAt = 0;
  #usesStore = false;
  /** Why this attempt did not start from where its unit had got to. */
  #setback: string | undefined;
  #warned = 0;

  constructor(attempt: Attempt, startedAt: number) {
    const { job, brief, task, saving } = attempt.host;
    const { version, every, min, max } = task.checkpoint;
    this.#attempt = attempt;
    this.#ledger = attempt.host.saveLedger(attempt);
    this.checkpointer = new Checkpointer({
      address: { team: job.team, job: job.id, incarnation: String(brief.incarnation), unit: attempt.index },
      fence: attempt.fence,
      ledger: this.#ledger,
      uploads: saving.uploads,
      store: () => this.#beginUsingStore(),
      ...checkpointIdentity(brief, attempt),
      meanBetweenLossesMs: () => saving.losses.meanMs,
      interval: { fixedMs: every, minMs: min, maxMs: max },
      version,
      startedAt: performance.now() - (now() - startedAt),
      scratchDir: saving.scratchDir,
      onEvent: (event) => this.#observe(event),
    });
  }

  /** Why this attempt can no longer save. It decides the outcome, even if the task caught it. */
  get failure(): Error | undefined {
    return this.checkpointer.failure;
  }

  restore<State>(options?: RestoreOptions<State>): Promise<State | undefined> {
    return this.checkpointer.restore(options);
  }

  tick(at: number): void {
    if (at >= this.#reportAt) this.report();
  }

  report(outcome?: Outcome): void {
    const { store } = this.#attempt.host.saving;
    // A task that only marks boundaries, and has no state, has nothing to report.
    if (!store || !this.#usesStore) return;
    this.#reportAt = now() + REPORT_EVERY_MS;
    const measured = this.checkpointer.measurements();
    const { saves, failedSaves, totalStallMs, restoreMs, unsavedMs } = measured;
    const totals = { saves, failedSaves, stallsMs: Math.round(totalStallMs), restoringMs: Math.round(restoreMs ?? 0) };
    const latest =
      (measured.stallMs ?? measured.saveError ?? this.#setback) === undefined ? undefined : this.#pace(measured);
    const report = {
      totals,
      unsavedMs: Math.round(unsavedMs),
      everyMs: REPORT_EVERY_MS,
      outcome,
      latest,
      store: store.url,
    };
    this.#ledger.measure(report).catch(() => {});
  }

  /** The first report tells the coordinator that this job has objects to clean up, so it goes before any is written. */
  #beginUsingStore(): Store | undefined {
    this.#usesStore = true;
    this.report();
    return this.#attempt.host.saving.store;
  }

  #pace(measured: Measurements): CheckpointPace {
    const { losses, noticeMs } = this.#attempt.host.saving;
    const { stallMs, meanBetweenLossesMs, intervalMs, publishMs, bytes, saveError } = measured;
    const warnings = paceWarnings({ ...measured, noticeMs });
    if (warnings.length > this.#warned) this.#attempt.log.warn({ warnings }, 'checkpoints are at risk');
    this.#warned = Math.max(this.#warned, warnings.length);
    return {
      stallMs,
      meanBetweenLossesMs,
      meanIsMeasured: losses.measured,
      intervalMs,
      publishMs,
      bytes,
      saveError,
      warnings: this.#setback ? [this.#setback, ...warnings] : warnings,
    };
  }

  #observe(event: CheckpointEvent): void {
    const { log, index } = this.#attempt;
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
      log.warn({ event: event.type, reason: event.error.message }, 'checkpoint trouble');
    }
    this.#reportAt = 0;
  }
}
