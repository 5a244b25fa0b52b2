import { messageOf } from '@spotbatch/protocol';
import { isFault } from '../errors.ts';
import { PRIOR_MEAN_MS } from '../interval/loss-rate.ts';
import { SaveTimer } from '../interval/save-timer.ts';
import type { Measurements } from './options.ts';
import { type Flight, Publisher } from './publisher.ts';
import type { Session } from './session.ts';
import { type Snapshot, takeSnapshot } from './snapshot.ts';

/** Gives the state to save. It may be asynchronous; the task is stalled meanwhile. */
export type GetState = () => unknown;

const isThenable = (value: unknown) => typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

/** Knows when a save is due, takes it, and keeps the account of work and stalls. */
export class Saver {
  readonly publisher: Publisher;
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
    this.publisher = new Publisher(session, this.#timer);
  }

  /** A stall and a publish, once both have been measured. */
  get saveMs(): number | undefined {
    const { stallMs = 0, publishMs } = this.#timer;
    return publishMs === undefined ? undefined : stallMs + publishMs;
  }

  /** A save that keeps failing gives way to a newer one; any other is waited for. */
  get isDue(): boolean {
    if (this.publisher.flights.some(({ phase, isAwaited }) => phase !== 'failing' || isAwaited)) return false;
    return this.#isOverdue || performance.now() >= this.#timer.dueAt(this.#meanMs);
  }

  get measurements(): Omit<Measurements, 'restoreMs' | 'longestGapMs'> {
    const { saves, failedSaves, saveError, bytes, allUploadsMs } = this.publisher;
    const { stallMs = null, publishMs = null } = this.#timer;
    const [now, meanBetweenLossesMs] = [performance.now(), this.#meanMs];
    return {
      saves,
      failedSaves,
      saveError,
      stallMs,
      publishMs,
      allUploadsMs,
      bytes,
      meanBetweenLossesMs,
      intervalMs: this.#timer.intervalMs(meanBetweenLossesMs),
      totalStallMs: this.#stalledMs(now),
      unsavedMs: Math.max(0, this.#workedMs(now) - this.#savedWorkMs),
    };
  }

  /** The restore has ended. */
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

  /** Resolves once the snapshot is on its way. A state of plain values is copied before this returns. */
  start(getState: GetState, isAwaited: boolean, beganAt = performance.now(), final = false): Promise<Flight> {
    return this.stalling(async () => {
      const workedMs = this.#workedMs(beganAt);
      const { stop } = this.#session;
      if (isAwaited && stop.hasExpired) throw stop.error;
      const snapshot = await this.#snapshot(getState);
      // The wait for this save ends at the deadline, so the task may have gone on while its files were being copied.
      if (isAwaited && stop.hasExpired) {
        await snapshot.release();
        throw stop.error;
      }
      this.#timer.stalled(beganAt, performance.now(), snapshot.bytes);
      this.#isOverdue = false;
      this.#abandonUploads(isAwaited || stop.isRequested);
      const workMs = workedMs - this.#savedWorkMs;
      const flight = this.publisher.publish(snapshot, { isAwaited, final, workMs }, () => {
        this.#savedWorkMs = workedMs;
      });
      flight.landed.catch((error) => {
        if (isFault(error, 'stale_snapshot')) this.#isOverdue = true;
        if (isFault(error, 'unsupported_state')) this.#session.failure ??= error;
      });
      return flight;
    }, beganAt);
  }

  /** Resolves once the state is committed. */
  land(getState: GetState, beganAt?: number, final = false): Promise<void> {
    const once = async (from?: number) => void (await (await this.start(getState, true, from, final)).landed);
    // After a stale snapshot nothing is left out as unchanged, so there cannot be a second.
    return this.stalling(
      () => once(beganAt).catch((error) => (isFault(error, 'stale_snapshot') ? once() : Promise.reject(error))),
      beganAt,
    );
  }

  /** Ends the uploads that a new snapshot is about to replace, so that they need not be in memory beside it. */
  async makeWay(isUrgent: boolean): Promise<void> {
    await Promise.all(this.#abandonUploads(isUrgent).map(({ released }) => released));
  }

  /** A failure is reported as well as thrown: the task may catch it, or be on its way out. */
  async #snapshot(getState: GetState): Promise<Snapshot> {
    try {
      const given = getState();
      return await takeSnapshot(this.#session, isThenable(given) ? await given : given);
    } catch (error) {
      if (!this.#session.failure) this.publisher.failed(error instanceof Error ? error : new Error(messageOf(error)));
      this.#timer.restart(performance.now());
      this.#isOverdue = false;
      throw error;
    }
  }

  /** A healthy upload gives way only to an urgent save: under a stream of ordinary ones, none would ever land. */
  #abandonUploads(isUrgent: boolean): Flight[] {
    const replaced = this.publisher.flights.filter(
      ({ phase, isAwaited }) => !isAwaited && phase !== 'committing' && (isUrgent || phase !== 'uploading'),
    );
    for (const flight of replaced) flight.abandon();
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
