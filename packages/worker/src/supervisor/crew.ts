import { setTimeout as sleep } from 'node:timers/promises';
import type { Ledger } from '@spotbatch/ledger';
import type { Logger } from '@spotbatch/runtime';
import { interrupted } from '../attempt/stop.ts';
import { now } from '../clock.ts';
import type { ThreadSettings } from '../messages.ts';
import type { OutcomeCounts } from '../outcomes.ts';
import { TaskThread } from './task-thread.ts';

const SHARE_SEATS_EVERY_MS = 100;

function addOutcomes(sums: Map<string, OutcomeCounts>, thread: TaskThread): void {
  for (const [task, counts] of thread.outcomes) {
    const before = sums.get(task);
    sums.set(
      task,
      counts.map((count, at) => count + (before?.[at] ?? 0)),
    );
  }
}

/**
 * The worker's task threads: one that takes work, and any that are retiring and only finish what they have.
 * Together they never have more attempts than the worker has seats.
 */
export class Crew {
  /** The exclusive name that each task declares, or ''. */
  names: Record<string, string> = {};
  readonly #settings: Omit<ThreadSettings, 'board'>;
  readonly #ledger: Ledger;
  readonly #log: Logger;
  readonly #onUnfit: (error: unknown) => void;
  readonly #threads = new Set<TaskThread>();
  readonly #pastOutcomes = new Map<string, OutcomeCounts>();
  #isDraining = false;

  /** `onUnfit` is called if a thread that replaces another cannot load the tasks. */
  constructor(settings: Omit<ThreadSettings, 'board'>, ledger: Ledger, log: Logger, onUnfit: (error: unknown) => void) {
    this.#settings = settings;
    this.#ledger = ledger;
    this.#log = log;
    this.#onUnfit = onUnfit;
  }

  get occupied(): number {
    return [...this.#threads].reduce((sum, thread) => sum + thread.occupied, 0);
  }

  /** By task, over all the threads that there have been. */
  get outcomes(): Map<string, OutcomeCounts> {
    const sums = new Map(this.#pastOutcomes);
    for (const thread of this.#threads) addOutcomes(sums, thread);
    return sums;
  }

  get meanBetweenLossesMs(): number {
    return this.#settings.saving.losses.meanMs;
  }

  tellLosses(losses: ThreadSettings['saving']['losses']): void {
    this.#settings.saving.losses = losses;
    for (const thread of this.#threads) thread.send({ type: 'losses', losses });
  }

  async start(): Promise<void> {
    const seats = this.#settings.seats - this.occupied;
    const thread = new TaskThread({ ...this.#settings, seats }, this.#ledger, this.#log, () => {
      // A thread that never loaded the tasks has no successor: that one would fail too.
      thread.ready.then(() => (this.#isDraining ? undefined : this.start().catch(this.#onUnfit))).catch(() => {});
    });
    this.#threads.add(thread);
    void thread.gone.then(() => {
      this.#threads.delete(thread);
      addOutcomes(this.#pastOutcomes, thread);
    });
    this.names = await thread.ready;
    void this.#handOverSeats(thread, seats);
  }

  /**
   * Resolves once every attempt is settled or handed back, and at `deadline` at the latest. The threads get most of the
   * time, and what is left is for ending those that are stuck. Returns whether a last save failed to land.
   * It can be called again with an earlier deadline.
   */
  async drain(why: string, deadline: number): Promise<boolean> {
    this.#isDraining = true;
    const reserve = Math.min(1000, (deadline - now()) / 5);
    const allGoneBy = (at: number) =>
      Promise.race([
        Promise.all([...this.#threads].map((thread) => thread.gone)).then(() => true),
        sleep(Math.max(0, at - now()), false, { ref: false }),
      ]);
    const threads = [...this.#threads];
    for (const thread of threads) thread.send({ type: 'drain', why, deadline: deadline - reserve });
    await allGoneBy(deadline - reserve / 2);
    // A step that holds the event loop past the deadline reaches no boundary, and its thread cannot say so.
    const isCutOff = threads.some((thread) => thread.occupied > 0);
    for (const thread of threads) void thread.end(interrupted(why));
    await allGoneBy(deadline);
    return isCutOff || threads.some((thread) => thread.hasLostWork);
  }

  async #handOverSeats(thread: TaskThread, seats: number): Promise<void> {
    while (seats < this.#settings.seats && !thread.isRetiring) {
      await sleep(SHARE_SEATS_EVERY_MS, undefined, { ref: false });
      seats = this.#settings.seats - (this.occupied - thread.occupied);
      thread.send({ type: 'seats', seats });
    }
  }
}
