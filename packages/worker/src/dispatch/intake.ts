import { setTimeout as sleep } from 'node:timers/promises';
import type { Ledger, Slot, SlotSource } from '@spotbatch/ledger';
import type { Seats } from './seats.ts';

const PAUSE_AFTER_ERROR_MS = 250;

/**
 * Takes slots from the tasks' queues while there are free seats. A queue that was found empty is watched; of the others,
 * the one whose first slot has the highest priority, and then is the oldest, goes first.
 */
export class Intake {
  readonly #ledger: Ledger;
  readonly #seats: Seats;
  readonly #place: (slot: Slot) => Promise<void>;
  #sources: SlotSource[] = [];
  readonly #watched = new Set<SlotSource>();
  readonly #arrived: Slot[] = [];
  #filling: Promise<void> | undefined;
  #closed = false;

  /** `place` uses a slot with the seats that are free, and with none sends it to the back of its queue. */
  constructor(ledger: Ledger, seats: Seats, place: (slot: Slot) => Promise<void>) {
    this.#ledger = ledger;
    this.#seats = seats;
    this.#place = place;
  }

  /** Takes slots of these tasks from now on, and of no others. */
  serve(tasks: string[]): void {
    const before = this.#sources;
    this.#sources = tasks.map(
      (task) => before.find((source) => source.task === task) ?? this.#ledger.workers.slotSource(task),
    );
    for (const source of before) if (!this.#sources.includes(source)) source.close();
    this.wake();
  }

  wake(): void {
    if (this.#filling || !this.#hasWork()) return;
    this.#filling = this.#fill()
      // The connection logs why Redis is away.
      .catch(() => sleep(PAUSE_AFTER_ERROR_MS))
      .then(() => {
        this.#filling = undefined;
        this.wake();
      });
  }

  /** Resolves once no slot is on its way in. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const source of this.#sources) source.close();
    while (this.#filling) await this.#filling;
  }

  #hasWork(): boolean {
    return (
      this.#arrived.length > 0 ||
      (!this.#closed && this.#seats.free > 0 && this.#sources.some((source) => !this.#watched.has(source)))
    );
  }

  async #fill(): Promise<void> {
    while (this.#hasWork()) {
      const slot = this.#arrived.shift() ?? (await this.#takeBest());
      if (slot) await this.#place(slot);
    }
  }

  async #takeBest(): Promise<Slot | undefined> {
    // A job that has just given up seats must be in the queue again before we choose, or a lower priority could win.
    await this.#ledger.workers.flush();
    const candidates = this.#sources.filter((source) => !this.#watched.has(source));
    const source = candidates.length > 1 ? await this.#choose(candidates) : candidates[0];
    const slot = await source?.take(false);
    if (source && !slot) void this.#watch(source);
    return slot;
  }

  async #choose(candidates: SlotSource[]): Promise<SlotSource | undefined> {
    const heads = await Promise.all(
      candidates.map(async (source) => {
        const [slot] = await this.#ledger.workers.peekSlots(source.task, 1);
        if (!slot) void this.#watch(source);
        return slot ? [{ source, priority: slot.owner.priority, offer: Number(slot.offer) }] : [];
      }),
    );
    return heads.flat().sort((a, b) => b.priority - a.priority || a.offer - b.offer)[0]?.source;
  }

  async #watch(source: SlotSource): Promise<void> {
    this.#watched.add(source);
    let slot: Slot | undefined;
    do {
      slot = await source.take(true).catch(() => sleep(PAUSE_AFTER_ERROR_MS, undefined));
    } while (!slot && !this.#closed && this.#sources.includes(source) && this.#seats.free > 0);
    this.#watched.delete(source);
    if (slot) this.#arrived.push(slot);
    this.wake();
  }
}
