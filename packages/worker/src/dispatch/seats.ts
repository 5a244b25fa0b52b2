/** The worker's room for attempts. A seat is taken from before its claim until after its settling. */
export class Seats {
  taken = 0;
  readonly #total: number;
  readonly #onFree: () => void;

  constructor(total: number, onFree: () => void) {
    this.#total = total;
    this.#onFree = onFree;
  }

  get free(): number {
    return this.#total - this.taken;
  }

  take(count: number): void {
    this.taken += count;
  }

  give(count: number): void {
    if (count === 0) return;
    this.taken -= count;
    this.#onFree();
  }
}
