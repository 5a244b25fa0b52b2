import { messageOf } from '@spotbatch/protocol';
import { isFault } from '../errors.ts';
import { PRIOR_MEAN_MS } from '../interval/loss-rate.ts';
import { SaveTimer } from '../interval/save-timer.ts';
import type { Measurements } from './options.ts';
import { type PendingSave, PendingSaves } from './pending-saves.ts';
import type { Session } from './session.ts';
import { Snapshot } from './snapshot.ts';

/** Gives the state to save. It may be asynchronous; the task is stalled meanwhile. */
export type GetState = () => unknown;

const isThenable = (value: unknown) => typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

/** Knows when a save is due, takes it, and keeps the account of work and stalls. */
export class Saver {
  readonly pending: PendingSaves;
  readonly #session: Session;
  readonly #timer: SaveTimer;
  #workBeganAt: number;
  #totalStallMs = 0;
  /** How much of the work so far the newest committed snapshot holds. */
  #savedWorkMs = 0;
  #stalls = 0;
  #stallBeganAt = 0;
  #isOverdue = false;

  constructor(session: Session, startedAt: number) {
    this.#session = session;
    this.#workBeganAt = startedAt;
    this.#timer = new SaveTimer(startedAt, session.options.interval);
    this.pending = new PendingSaves(session, this.#timer);
  }

  /** The time of a stall and a publish together, once both have been measured. */
  get saveMs(): number | undefined {
    const { stallMs = 0, publishMs } = this.#timer;
    return publishMs === undefined ? undefined : stallMs + publishMs;
  }

  /** No save is due while another is pending, unless that one is a background save that keeps failing. */
  get isDue(): boolean {
    if (this.pending.list.some(({ phase, isAwaited }) => phase !== 'failing' || isAwaited)) return false;
    return this.#isOverdue || performance.now() >= this.#timer.dueAt(this.#meanMs);
  }

  get measurements(): Omit<Measurements, 'restoreMs' | 'longestGapMs'> {
    const { stallMs = null, publishMs = null } = this.#timer;
    const [now, meanBetweenLossesMs] = [performance.now(), this.#meanMs];
    return {
      ...this.pending.totals,
      stallMs,
      publishMs,
      meanBetweenLossesMs,
      intervalMs: this.#timer.intervalMs(meanBetweenLossesMs),
      totalStallMs: this.#stalledMs(now),
      unsavedMs: Math.max(0, this.#workedMs(now) - this.#savedWorkMs),
    };
  }

  /** Call this when the restore has ended, so that its time does not count as work. */
  workBegins(at: number): void {
    this.#workBeganAt = at - this.#totalStallMs - this.#savedWorkMs;
    this.#timer.restart(at);
  }

  /** Counts the time of `wait` as a stall. Stalls that overlap count once. */
  async stalling<Value>(wait: () => Promise<Value>, beganAt = performance.now()): Promise<Value> {
    if (this.#stalls++ === 0) this.#stallBeganAt = beganAt;
    try {
      return await wait();
    } finally {
      if (--this.#stalls === 0) this.#totalStallMs += performance.now() - this.#stallBeganAt;
    }
  }

  /**
   * Takes a snapshot and hands it to the publisher. For a state of plain values, both happen before this returns: nothing
   * is awaited on the way, because a task that does not await its save may block straight afterwards.
   */
  start(getState: GetState, isAwaited: boolean, beganAt = performance.now(), final = false): Promise<PendingSave> {
    return this.stalling(async () => {
      const workedMs = this.#workedMs(beganAt);
      const { stop } = this.#session;
      if (isAwaited && stop.hasExpired) throw stop.error;
      let snapshot: Snapshot | undefined;
      try {
        const given = getState();
        snapshot = new Snapshot(this.#session, isThenable(given) ? await given : given);
        if (snapshot.hasAttachments) await snapshot.copyAttachments(this.pending.baseFiles);
      } catch (error) {
        if (snapshot) await snapshot.discard();
        this.#snapshotFailed(error);
        throw error;
      }
      // The wait for this save ends at the deadline, so the task may have gone on while its files were being copied.
      const isTooLate = isAwaited && stop.hasExpired;
      if (isTooLate || this.#session.failure) {
        await snapshot.discard();
        throw isTooLate ? stop.error : this.#session.failure;
      }
      this.#timer.stalled(beganAt, performance.now(), snapshot.bytes);
      return this.#handOver(snapshot, { isAwaited, final }, workedMs);
    }, beganAt);
  }

  /** Resolves once the state is committed. */
  saveAndWait(getState: GetState, beganAt?: number, final = false): Promise<void> {
    const once = async (from?: number) => (await this.start(getState, true, from, final)).committed;
    // After a stale snapshot no file is left out as unchanged, so the second snapshot cannot be stale.
    return this.stalling(
      () => once(beganAt).catch((error) => (isFault(error, 'stale_snapshot') ? once() : Promise.reject(error))),
      beganAt,
    );
  }

  /** Ends the uploads that a new snapshot is about to replace, so that their snapshots need not be in memory beside it. */
  async releaseReplaced(isUrgent: boolean): Promise<void> {
    await Promise.all(this.#abandonReplaced(isUrgent).map(({ released }) => released));
  }

  #handOver(snapshot: Snapshot, options: { isAwaited: boolean; final: boolean }, workedMs: number): PendingSave {
    this.#isOverdue = false;
    this.#abandonReplaced(options.isAwaited || this.#session.stop.isRequested);
    const onCommitted = () => {
      this.#savedWorkMs = workedMs;
    };
    const save = this.pending.add(snapshot, { ...options, workMs: workedMs - this.#savedWorkMs, onCommitted });
    save.committed.catch((error) => {
      if (isFault(error, 'stale_snapshot')) this.#isOverdue = true;
      if (isFault(error, 'unsupported_state')) this.#session.fail(error);
    });
    return save;
  }

  /** The error is reported as well as thrown, because the task may catch it, or be unwinding. */
  #snapshotFailed(error: unknown): void {
    if (!this.#session.failure) this.pending.noteFailure(error instanceof Error ? error : new Error(messageOf(error)));
    this.#timer.restart(performance.now());
    this.#isOverdue = false;
  }

  /** Only an urgent save replaces a healthy upload: under a stream of ordinary saves, none would ever be committed. */
  #abandonReplaced(isUrgent: boolean): PendingSave[] {
    const replaced = this.pending.list.filter(
      ({ phase, isAwaited }) => !isAwaited && phase !== 'committing' && (isUrgent || phase !== 'uploading'),
    );
    for (const save of replaced) save.abandon();
    return replaced;
  }

  get #meanMs(): number {
    return this.#session.options.meanBetweenLossesMs?.() ?? PRIOR_MEAN_MS;
  }

  #stalledMs(now: number): number {
    return this.#totalStallMs + (this.#stalls > 0 ? Math.max(0, now - this.#stallBeganAt) : 0);
  }

  #workedMs(now: number): number {
    return now - this.#workBeganAt - this.#stalledMs(now);
  }
}
