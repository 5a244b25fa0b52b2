import type { Board } from '../board.ts';

/** The thread's room for attempts. A seat is taken from before its claim until after its settling. */
export class Seats {
  readonly #board: Board;
  readonly #onFree: () => void;
  #total: number;
  #taken = 0;

  constructor(total: number, board: Board, onFree: () => void) {
    this.#total = total;
    this.#board = board;
    this.#onFree = onFree;
  }

  get free(): number {
    return Math.max(0, this.#total - this.#taken);
  }

  take(count: number): void {
    this.#taken += count;
    this.#board.occupied = this.#taken;
  }

  give(count: number): void {
    if (count === 0) return;
    this.take(-count);
    this.#onFree();
  }

  resize(total: number): void {
    this.#total = total;
    this.#onFree();
  }
}
