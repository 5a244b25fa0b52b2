import { setImmediate as nextTurn } from 'node:timers/promises';
import { childOf, unlessAborted } from '../cancellation.ts';
import { CheckpointError, isFault } from '../errors.ts';
import { directory, type StateDirectory } from '../state/attachments.ts';
import type { CheckpointerOptions, Measurements, RestoreOptions, SaveOptions, StopRequest } from './options.ts';
import type { Flight } from './publisher.ts';
import { Restore } from './restore.ts';
import { type GetState, Saver } from './saver.ts';
import { Session } from './session.ts';
import { lastSaveChoice, type Stop } from './stop.ts';

/** The longest that a loop of short steps holds the event loop. Letting it turn costs about a thousandth of this. */
const SLICE_MS = 5;
const AT_ONCE = Number.NEGATIVE_INFINITY;
const DONE = Promise.resolve();

/** A task that catches the error and calls again would otherwise never let the event loop turn. */
async function throwAfterTurn(error: unknown): Promise<never> {
  await nextTurn();
  throw error;
}

/** A machine with no room for a background save's snapshot is only reported: the task can still finish. */
function unlessNoRoom(starting: Promise<Flight>): Promise<Flight | undefined> {
  return starting.catch((error) => (isFault(error, 'local') ? undefined : Promise.reject(error)));
}

/** One attempt's checkpoints: all that a worker needs for `restore()`, `boundary()` and `checkpoint()`. */
export class Checkpointer {
  readonly #session: Session;
  readonly #saver: Saver;
  readonly #stop: Stop;
  /** Before this time a boundary has nothing to do. */
  #attendAt: number;
  #workingSince: number;
  #longestGapMs = 0;
  #attending: Promise<void> | undefined;
  #restored: Promise<unknown> | undefined;
  #restoring: AbortController | undefined;
  #restoreMs: number | null = null;
  #restoredVersion: string | null | undefined;
  /** The latest save that the task asked for. `isOwed` while it is on its way, and if it was final and failed. */
  #requested: { landed: Promise<unknown>; isOwed: boolean } | undefined;
  #hasState = false;
  #hasUnwound = false;
  #landed = false;

  constructor(options: CheckpointerOptions) {
    this.#workingSince = options.startedAt ?? performance.now();
    this.#attendAt = this.#workingSince + SLICE_MS;
    this.#session = new Session(options);
    this.#stop = this.#session.stop;
    this.#saver = new Saver(this.#session, this.#workingSince);
  }

  /** The newest intact checkpoint's state, or undefined if the unit has none. A second call gives the same answer. */
  restore<State = unknown>(options: RestoreOptions<State> = {}): Promise<State | undefined> {
    this.#restored ??= this.#restore(options);
    return this.#restored as Promise<State | undefined>;
  }

  /** The version of the checkpoint that was restored, before any migration. Null if it named none. */
  get restoredVersion(): string | null | undefined {
    return this.#restoredVersion;
  }

  /** The task could resume from here. Saves if that is due; after `requestStop`, saves and throws the stop's error. */
  boundary(getState?: GetState): Promise<void> {
    // The clock is read every time. Counting calls instead would go deaf when short steps turn into long ones.
    const now = performance.now();
    if (now - this.#workingSince > this.#longestGapMs) this.#longestGapMs = now - this.#workingSince;
    this.#workingSince = now;
    if (now < this.#attendAt) return DONE;
    // Parallel strands of a task wait here too, so that none changes a directory while it is copied.
    if (this.#attending) return this.#attending.then(() => this.boundary(getState));
    this.#attendAt = AT_ONCE;
    this.#attending = this.#attend(getState)
      .catch(throwAfterTurn)
      .finally(() => {
        this.#attending = undefined;
        this.#workingSince = performance.now();
      });
    return this.#attending;
  }

  /** Saves now, and resolves once the state is committed. It does not unwind: the task may be about to finish. */
  async checkpoint(state: unknown, { final = false, stallBeganAt }: SaveOptions = {}): Promise<void> {
    if (this.#session.failure) return throwAfterTurn(this.#session.failure);
    this.#hasState = true;
    this.#longestGapMs = Math.max(this.#longestGapMs, (stallBeganAt ?? performance.now()) - this.#workingSince);
    try {
      const landed = this.#saver.land(() => state, stallBeganAt, final);
      this.#noteRequested(landed, final);
      await this.#stop.until(landed);
    } catch (error) {
      this.#hasUnwound ||= this.#stop.hasExpired;
      await throwAfterTurn(error);
    } finally {
      this.#workingSince = performance.now();
    }
    if (this.#stop.isRequested) this.#landed = true;
  }

  /** For a task that is a program, and is told when to save. */
  get isSaveDue(): boolean {
    return !this.#session.failure && this.#saver.isDue;
  }

  /**
   * Starts a background save whether or not one is due, and resolves once the state is out of the
   * task's reach. A success waits for it.
   */
  async save(state: unknown, { stallBeganAt }: Omit<SaveOptions, 'final'> = {}): Promise<void> {
    this.#requireUsable();
    this.#hasState = true;
    const starting = this.#saver.start(() => state, false, stallBeganAt);
    this.#noteRequested(
      starting.then(({ landed }) => landed),
      false,
    );
    const flight = await unlessNoRoom(starting);
    this.#workingSince = performance.now();
    if (this.#stop.isRequested) this.#isLast(flight?.landed);
  }

  /** An empty directory to keep state in. It is removed on `close()`. */
  async newDirectory(): Promise<StateDirectory> {
    return directory(await this.#session.newFolder());
  }

  /** Ends a restore at once, and the task at its next boundary. It can be called again with less time. */
  requestStop(request: StopRequest): void {
    if (this.#session.signal.aborted) return;
    this.#stop.request(request);
    this.#attendAt = AT_ONCE;
    this.#restoring?.abort(this.#stop.error);
    this.#saver.publisher.hurry();
  }

  /** Whether the stop's error was thrown at the task, which then cannot succeed, even if it caught it. */
  get hasUnwound(): boolean {
    return this.#hasUnwound;
  }

  /** Whether a state from after the stop request is committed. Null if the task never restored or offered one. */
  get lastSaveLanded(): boolean | null {
    return this.#hasState ? this.#landed : null;
  }

  /** Why this attempt can no longer save. It decides the outcome, even if the task caught it. */
  get failure(): Error | undefined {
    return isFault(this.#session.failure, 'closed') ? undefined : this.#session.failure;
  }

  measurements(): Measurements {
    return { ...this.#saver.measurements, restoreMs: this.#restoreMs, longestGapMs: this.#longestGapMs };
  }

  /** Resolves when no save is in flight. That takes as long as the store or Redis is away, or until `close()`. */
  settled(): Promise<void> {
    return this.#saver.publisher.settled();
  }

  /**
   * The task has returned. This waits for a save that it asked for, and drops the checkpoints that it passed over. With
   * `final`, the last save that it asked for is marked as its end state. It never rejects: afterwards `failure` and
   * `hasUnwound` say whether the success stands.
   */
  async succeeded({ final = false }: Pick<SaveOptions, 'final'> = {}): Promise<void> {
    if (this.#session.failure || this.#hasUnwound) return;
    const requested = this.#requested;
    try {
      if (requested && (requested.isOwed || final)) {
        await this.#saver.stalling(() => this.#stop.until(this.#saver.publisher.withinPatience(requested.landed)));
        if (final) await this.#stop.until(this.#saver.publisher.markFinal());
      }
      await this.#session.dropSuspects();
    } catch (error) {
      if (error === this.#stop.error) this.#hasUnwound = true;
      else this.#session.failure ??= error as Error;
    }
  }

  /** Abandons any upload, gives pruning up to `graceMs`, and removes local files. It never rejects. */
  async close(graceMs = 5000): Promise<void> {
    const error = new CheckpointError('closed', 'This attempt has ended, and can no longer use checkpoints.');
    const { publisher } = this.#saver;
    this.#session.failure ??= error;
    this.#attendAt = AT_ONCE;
    this.#stop.close();
    this.#restoring?.abort(error);
    for (const flight of publisher.flights) flight.abandon();

    const grace = new AbortController();
    const timer = setTimeout(() => grace.abort(), graceMs);
    const withinGrace = (work: Promise<unknown>) => unlessAborted(work, grace.signal).catch(() => {});
    await withinGrace(publisher.tidied());
    this.#session.end(error);
    publisher.leaveQueue();
    await withinGrace(publisher.settled());
    clearTimeout(timer);
    await this.#session.removeScratch();
  }

  #noteRequested(landed: Promise<unknown>, final: boolean): void {
    const requested = { landed, isOwed: true };
    this.#requested = requested;
    landed.then(
      () => {
        requested.isOwed = false;
      },
      () => {
        requested.isOwed = final;
      },
    );
  }

  #requireUsable(): void {
    if (this.#session.failure) throw this.#session.failure;
  }

  async #restore(options: RestoreOptions<unknown>): Promise<unknown> {
    this.#requireUsable();
    const began = performance.now();
    const { controller, release } = childOf(this.#session.signal);
    if (this.#stop.isRequested) controller.abort(this.#stop.error);
    if (options.version !== undefined) this.#session.version = String(options.version);
    this.#restoring = controller;
    try {
      const restored = await new Restore(this.#session, controller.signal).run(options);
      this.#restoredVersion = restored?.version;
      // From here on it does work that a stop can lose, even if it never reaches a boundary.
      this.#hasState = true;
      return restored?.state;
    } catch (error) {
      this.#attendAt = AT_ONCE;
      // A task that caught this and started from zero would push its own checkpoints out of the ledger.
      this.#session.failure ??= error as Error;
      this.#hasUnwound ||= this.#stop.isRequested && error === controller.signal.reason;
      throw error;
    } finally {
      release();
      this.#restoring = undefined;
      this.#workingSince = performance.now();
      this.#restoreMs = this.#workingSince - began;
      this.#saver.workBegins(this.#workingSince);
    }
  }

  async #attend(getState: GetState | undefined): Promise<void> {
    this.#requireUsable();
    if (getState !== undefined && typeof getState !== 'function') {
      throw new TypeError('boundary() takes a function that gives the state: boundary(() => state).');
    }
    this.#hasState ||= getState !== undefined;
    const saveIfDue = async () => {
      if (!getState || this.#stop.isRequested || this.#restoring || !this.#saver.isDue) return undefined;
      if (this.#saver.publisher.flights.length > 0) await this.#saver.makeWay(false);
      return unlessNoRoom(this.#saver.start(getState, false));
    };
    let flight = await saveIfDue();

    // Twice: the first may come before the event loop has looked for messages that arrived during the step.
    await nextTurn();
    await nextTurn();
    this.#requireUsable();
    flight ??= await saveIfDue();
    if (this.#stop.isRequested) return this.#unwind(getState, flight);
    this.#attendAt = performance.now() + SLICE_MS;
  }

  /** `flight` is a save that was taken at this very boundary. */
  async #unwind(getState: GetState | undefined, flight: Flight | undefined): Promise<never> {
    if (!this.#hasUnwound) {
      this.#hasUnwound = true;
      this.#landed &&= getState === undefined;
      const last = flight?.landed ?? this.#saveLast(getState);
      this.#isLast(last);
      await this.#saver
        .stalling(() => this.#stop.until<unknown>(last))
        .catch((error) => {
          // The task's own faults must show. Any other leaves `lastSaveLanded` false, and was reported.
          const isTheTasks = error instanceof CheckpointError ? error.consequence === 'fail_attempt' : true;
          if (isTheTasks) throw error;
        });
    }
    throw this.#stop.error;
  }

  /** Resolves to whether a new state was committed. */
  async #saveLast(getState: GetState | undefined): Promise<boolean> {
    const { publisher } = this.#saver;
    const choose = () =>
      lastSaveChoice({ leftMs: this.#stop.leftMs, saveMs: this.#saver.saveMs, phase: publisher.flights[0]?.phase });
    if (getState && choose() === 'finish_first') await publisher.settled();
    if (!getState || choose() === 'give_up') {
      await publisher.settled();
      return false;
    }
    await this.#saver.makeWay(true);
    await this.#saver.land(getState);
    return true;
  }

  #isLast(saving: Promise<unknown> | undefined): void {
    saving?.then(
      (outcome) => {
        this.#landed ||= outcome !== false;
      },
      () => {},
    );
  }
}
