import {
  CheckpointError,
  type CheckpointEvent,
  Checkpointer,
  type CheckpointerOptions,
  type CheckpointLedger,
  findJobs,
  type JobAddress,
  type RestoreOptions,
  type Store,
} from '@spotbatch/checkpoint';
import { paceWarnings } from '@spotbatch/checkpoint/interval';
import type { PaceReport } from '@spotbatch/ledger';
import type { CheckpointPace, Outcome } from '@spotbatch/protocol';
import { now } from '../clock.ts';
import type { Attempt } from './attempt.ts';

const REPORT_EVERY_MS = 2000;

/** What a worker brings to all its attempts' checkpoints. */
export interface SaveSetting {
  store: Store | undefined;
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
  readonly #attempt: Attempt;
  readonly #ledger: SaveLedger;
  readonly #options: CheckpointerOptions;
  #reportAt = 0;
  #restored: Promise<unknown> | undefined;
  #lookupFailure: Error | undefined;
  #warned = 0;

  constructor(attempt: Attempt, startedAt: number) {
    const { job, brief, task, saving } = attempt.host;
    const { version, every, min, max } = task.checkpoint;
    this.#attempt = attempt;
    this.#ledger = attempt.host.saveLedger(attempt);
    this.#options = {
      address: { team: job.team, job: job.id, incarnation: String(brief.incarnation), unit: attempt.index },
      fence: attempt.fence,
      ledger: this.#ledger,
      store: () => saving.store,
      meanBetweenLossesMs: () => saving.losses.meanMs,
      interval: { fixedMs: every, minMs: min, maxMs: max },
      version,
      startedAt: performance.now() - (now() - startedAt),
      scratchDir: saving.scratchDir,
      onEvent: (event) => this.#observe(event),
    };
    this.checkpointer = new Checkpointer(this.#options);
  }

  /** Why this attempt can no longer save. It decides the outcome, even if the task caught it. */
  get failure(): Error | undefined {
    return this.#lookupFailure ?? this.checkpointer.failure;
  }

  restore<State>(options?: RestoreOptions<State>): Promise<State | undefined> {
    this.#restored ??= this.#findOrigin().then(() => this.checkpointer.restore(options));
    return this.#restored as Promise<State | undefined>;
  }

  tick(at: number): void {
    if (at >= this.#reportAt) this.report();
  }

  /** The first report also tells the coordinator that this job has objects to clean up. */
  report(outcome?: Outcome): void {
    const { store } = this.#attempt.host.saving;
    const measured = this.checkpointer.measurements();
    this.#reportAt = now() + REPORT_EVERY_MS;
    // A task that only marks boundaries, and has no state, has nothing to report.
    if (!store || (this.checkpointer.lastSaveLanded === null && !this.#restored)) {
      this.#reportAt = 0;
      return;
    }
    const { saves, failedSaves, totalStallMs, restoreMs, unsavedMs } = measured;
    const totals = { saves, failedSaves, stallsMs: Math.round(totalStallMs), restoringMs: Math.round(restoreMs ?? 0) };
    const latest = measured.stallMs === null && measured.saveError === null ? undefined : this.#pace();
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

  #pace(): CheckpointPace {
    const { losses, noticeMs } = this.#attempt.host.saving;
    const measured = this.checkpointer.measurements();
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
      warnings,
    };
  }

  /** `resumeFrom` names a job by id. Only the store knows its incarnation, as Redis may have been lost since. */
  async #findOrigin(): Promise<void> {
    const { job, brief, saving } = this.#attempt.host;
    const id = brief.plan.resumeFrom;
    if (!id || !saving.store) return;
    try {
      const own = await this.#ledger.kept();
      if (own === 'revoked' || own.kept.length > 0) return;
      const found = await findJobs(saving.store, { team: job.team, job: id });
      const isOther = ({ incarnation }: JobAddress) => id !== job.id || incarnation !== String(brief.incarnation);
      this.#options.resumeFrom = found.find(isOther);
      if (this.#options.resumeFrom) return;
      throw new CheckpointError(
        'missing',
        `resumeFrom names job "${id}", but ${saving.store.url} has no checkpoints of it.`,
      );
    } catch (error) {
      this.#lookupFailure = error as Error;
      // Nothing that a task saves after catching this may become the unit's checkpoint.
      void this.checkpointer.close(0);
      throw error;
    }
  }

  #observe(event: CheckpointEvent): void {
    const { log } = this.#attempt;
    if (event.type === 'saved') {
      log.debug(
        { sequence: event.ref.sequence, bytes: event.ref.bytes, sentBytes: event.sentBytes },
        'checkpoint committed',
      );
    } else if (event.type === 'restored') {
      const passedOver = event.passedOver.map(({ sequence }) => sequence);
      log[passedOver.length > 0 ? 'warn' : 'info']({ sequence: event.ref.sequence, passedOver }, 'checkpoint restored');
    } else if (event.type === 'nothing_to_resume') {
      log.warn('the job to resume from has no checkpoint of this unit, so it starts from nothing');
    } else {
      log.warn({ event: event.type, reason: event.error.message }, 'checkpoint trouble');
    }
    this.#reportAt = 0;
  }
}
