import { setImmediate as nextTurn } from 'node:timers/promises';
import { childOf } from '../cancellation.ts';
import { attemptEnded, CheckpointError, isFault } from '../errors.ts';
import { directory, type StateDirectory } from '../state/attachments.ts';
import { lastSaveChoice } from './last-save.ts';
import type { CheckpointerOptions, Measurements, RestoreOptions, SaveOptions, StopRequest } from './options.ts';
import type { PendingSave } from './pending-saves.ts';
import { Restore } from './restore.ts';
import { type GetState, Saver } from './saver.ts';
import { Session } from './session.ts';
import type { StopDeadline } from './stop-deadline.ts';

/** The longest that a loop of short steps keeps the event loop from turning. A turn costs about a thousandth of this. */
const SLICE_MS = 5;
const AT_ONCE = Number.NEGATIVE_INFINITY;
const DONE = Promise.resolve();

/** Throws after a turn of the event loop, which a task that catches the error and calls again would otherwise never allow. */
async function throwAfterTurn(error: unknown): Promise<never> {
  await nextTurn();
  throw error;
}

/** Skips a background save whose snapshot has no room on this machine. The failure is reported, and the task can still finish. */
function unlessNoRoom(starting: Promise<PendingSave>): Promise<PendingSave | undefined> {
  return starting.catch((error) => (isFault(error, 'local') ? undefined : Promise.reject(error)));
}

/** One attempt's checkpoints: all that a worker needs for `restore()`, `boundary()` and `checkpoint()`. */
export class Checkpointer {
  readonly #session: Session;
  readonly #saver: Saver;
  readonly #stop: StopDeadline;
  /** Before this time a boundary has nothing to do. */
  #nextCheckAt: number;
  #workingSince: number;
  #longestGapMs = 0;
  #checking: Promise<void> | undefined;
  #restored: Promise<unknown> | undefined;
  #restoring: AbortController | undefined;
  #restoreMs: number | null = null;
  #restoredVersion: string | null | undefined;
  /** The latest save that the task asked for. A success needs it while it is pending, and also if it was final and failed. */
  #requested: { committed: Promise<unknown>; isRequired: boolean } | undefined;
  #hasState = false;
  #hasUnwound = false;
  #lastSaveLanded = false;

  constructor(options: CheckpointerOptions) {
    this.#workingSince = options.startedAt ?? performance.now();
    this.#nextCheckAt = this.#workingSince + SLICE_MS;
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
    // The clock is read every time. Reading it only every so many calls would miss a stop when short steps turn into long ones.
    const now = performance.now();
    if (now - this.#workingSince > this.#longestGapMs) this.#longestGapMs = now - this.#workingSince;
    this.#workingSince = now;
    if (now < this.#nextCheckAt) return DONE;
    // Parallel strands of a task wait here too, so that none changes a directory while it is copied.
    if (this.#checking) return this.#checking.then(() => this.boundary(getState));
    this.#nextCheckAt = AT_ONCE;
    this.#checking = this.#saveOrUnwind(getState)
      .catch(throwAfterTurn)
      .finally(() => {
        this.#checking = undefined;
        this.#workingSince = performance.now();
      });
    return this.#checking;
  }

  /** Saves now, and resolves once the state is committed. It does not unwind: the task may be about to finish. */
  async checkpoint(state: unknown, { final = false, stallBeganAt }: SaveOptions = {}): Promise<void> {
    if (this.#session.failure) return throwAfterTurn(this.#session.failure);
    this.#hasState = true;
    this.#longestGapMs = Math.max(this.#longestGapMs, (stallBeganAt ?? performance.now()) - this.#workingSince);
    try {
      const committed = this.#saver.saveAndWait(() => state, stallBeganAt, final);
      this.#noteRequested(committed, final);
      await this.#stop.until(committed);
    } catch (error) {
      this.#hasUnwound ||= this.#stop.hasExpired;
      await throwAfterTurn(error);
    } finally {
      this.#workingSince = performance.now();
    }
    if (this.#stop.isRequested) this.#lastSaveLanded = true;
  }

  /** Whether a save is due. A program has no boundaries, and is told when to save. */
  get isSaveDue(): boolean {
    return !this.#session.failure && this.#saver.isDue;
  }

  /**
   * Starts a background save whether or not one is due, and resolves once the state is copied.
   * A success waits for the save's commit.
   */
  async save(state: unknown, { stallBeganAt }: Omit<SaveOptions, 'final'> = {}): Promise<void> {
    this.#requireUsable();
    this.#hasState = true;
    const starting = this.#saver.start(() => state, false, stallBeganAt);
    this.#noteRequested(
      starting.then(({ committed }) => committed),
      false,
    );
    const save = await unlessNoRoom(starting);
    this.#workingSince = performance.now();
    if (this.#stop.isRequested) this.#noteLastSave(save?.committed);
  }

  /** An empty directory to keep state in. It is removed on `close()`. */
  async newDirectory(): Promise<StateDirectory> {
    return directory(await this.#session.newFolder());
  }

  /** Ends a restore at once, and the task at its next boundary. It can be called again with less time. */
  requestStop(request: StopRequest): void {
    if (this.#session.signal.aborted) return;
    this.#stop.request(request);
    this.#nextCheckAt = AT_ONCE;
    this.#restoring?.abort(this.#stop.error);
    this.#saver.pending.sendDeadline();
  }

  /** Whether the stop's error was thrown at the task, which then cannot succeed, even if it caught it. */
  get hasUnwound(): boolean {
    return this.#hasUnwound;
  }

  /** Whether a state from after the stop request is committed. Null if the task never restored or offered one. */
  get lastSaveLanded(): boolean | null {
    return this.#hasState ? this.#lastSaveLanded : null;
  }

  /** Why this attempt can no longer save. It decides the outcome, even if the task caught it. */
  get failure(): Error | undefined {
    return isFault(this.#session.failure, 'closed') ? undefined : this.#session.failure;
  }

  measurements(): Measurements {
    return { ...this.#saver.measurements, restoreMs: this.#restoreMs, longestGapMs: this.#longestGapMs };
  }

  /** Resolves when no save is pending. That takes as long as the store or Redis is away, or until `close()`. */
  settled(): Promise<void> {
    return this.#saver.pending.settled();
  }

  /**
   * Call this when the task has returned. It waits for a save that the task asked for, and drops the checkpoints that the
   * restore passed over. With `final`, the task's last save is marked as its end state. Never rejects: afterwards
   * `failure` and `hasUnwound` say whether the success stands.
   */
  async succeeded({ final = false }: Pick<SaveOptions, 'final'> = {}): Promise<void> {
    if (this.#session.failure || this.#hasUnwound) return;
    const requested = this.#requested;
    try {
      if (requested && (requested.isRequired || final)) {
        await this.#saver.stalling(() =>
          this.#stop.until(this.#saver.pending.unlessStoreStaysAway(requested.committed)),
        );
        if (final) await this.#stop.until(this.#saver.pending.markFinal());
      }
      await this.#saver.pending.discardPassedOver();
    } catch (error) {
      if (error === this.#stop.error) this.#hasUnwound = true;
      else this.#session.fail(error as Error);
    }
  }

  /** Abandons any upload, gives pruning up to `graceMs`, and removes local files. It never rejects. */
  async close(graceMs = 5000): Promise<void> {
    this.#session.end(attemptEnded());
    this.#nextCheckAt = AT_ONCE;
    this.#stop.close();
    await this.#saver.pending.close(graceMs);
    await this.#session.removeScratch();
  }

  #noteRequested(committed: Promise<unknown>, final: boolean): void {
    const requested = { committed, isRequired: true };
    this.#requested = requested;
    committed.then(
      () => {
        requested.isRequired = false;
      },
      () => {
        requested.isRequired = final;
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
      const restore = new Restore(this.#session, controller.signal);
      const { restored, start } = await restore.run(options);
      this.#saver.pending.continueFrom(start);
      this.#restoredVersion = restored?.version;
      // From here on the task does work that a stop can lose, even if the task never reaches a boundary.
      this.#hasState = true;
      return restored?.state;
    } catch (error) {
      this.#nextCheckAt = AT_ONCE;
      // A task that caught this and started from zero would push its own checkpoints out of the ledger.
      this.#session.fail(error as Error);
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

  async #saveOrUnwind(getState: GetState | undefined): Promise<void> {
    this.#requireUsable();
    if (getState !== undefined && typeof getState !== 'function') {
      throw new TypeError('boundary() takes a function that gives the state: boundary(() => state).');
    }
    this.#hasState ||= getState !== undefined;
    const saveIfDue = async () => {
      if (!getState || this.#stop.isRequested || this.#restoring || !this.#saver.isDue) return undefined;
      if (this.#saver.pending.list.length > 0) await this.#saver.releaseReplaced(false);
      return unlessNoRoom(this.#saver.start(getState, false));
    };
    let save = await saveIfDue();

    // Two turns: the first may end before the event loop has looked for messages that arrived during the step.
    await nextTurn();
    await nextTurn();
    this.#requireUsable();
    save ??= await saveIfDue();
    if (this.#stop.isRequested) return this.#unwind(getState, save);
    this.#nextCheckAt = performance.now() + SLICE_MS;
  }

  /** Makes the last save and throws the stop's error. If `save` was taken at this very boundary, it serves as the last. */
  async #unwind(getState: GetState | undefined, save: PendingSave | undefined): Promise<never> {
    if (!this.#hasUnwound) {
      this.#hasUnwound = true;
      this.#lastSaveLanded &&= getState === undefined;
      const last = save?.committed ?? this.#saveLast(getState);
      this.#noteLastSave(last);
      await this.#saver
        .stalling(() => this.#stop.until<unknown>(last))
        .catch((error) => {
          // The task's own faults must show. Any other fault was reported, and leaves `lastSaveLanded` false.
          const isTaskFault = error instanceof CheckpointError ? error.consequence === 'fail_attempt' : true;
          if (isTaskFault) throw error;
        });
    }
    throw this.#stop.error;
  }

  /** Resolves to whether a new state was committed. */
  async #saveLast(getState: GetState | undefined): Promise<boolean> {
    const { pending } = this.#saver;
    const choose = () =>
      lastSaveChoice({ leftMs: this.#stop.leftMs, saveMs: this.#saver.saveMs, phase: pending.list[0]?.phase });
    if (getState && choose() === 'finish_first') await pending.settled();
    if (!getState || choose() === 'give_up') {
      await pending.settled();
      return false;
    }
    await this.#saver.releaseReplaced(true);
    await this.#saver.saveAndWait(getState);
    return true;
  }

  #noteLastSave(saving: Promise<unknown> | undefined): void {
    saving?.then(
      (outcome) => {
        this.#lastSaveLanded ||= outcome !== false;
      },
      () => {},
    );
  }
}
