import { NEVER } from './clock.ts';

/** An attempt, as far as the supervisor needs to know it. */
export interface Suspect {
  /** The lease's number in its thread. */
  lease: number;
  index: number;
  timeoutAt: number;
}

const PULSE = 0;
const OCCUPIED = 1;
const RUNNING = 2;
const DUE_FIRST = 5;

/** Shared memory that a task thread writes, and that the supervisor can read even while the thread is stuck. */
export class Board {
  readonly memory: SharedArrayBuffer;
  readonly #cells: Float64Array;

  constructor(memory = new SharedArrayBuffer(8 * Float64Array.BYTES_PER_ELEMENT)) {
    this.memory = memory;
    this.#cells = new Float64Array(memory);
  }

  /** It changes for as long as the thread's event loop turns. */
  get pulse(): number {
    return this.#cells[PULSE] as number;
  }

  beat(): void {
    this.#cells[PULSE] = this.pulse + 1;
  }

  /** The seats in use. */
  get occupied(): number {
    return this.#cells[OCCUPIED] as number;
  }

  set occupied(seats: number) {
    this.#cells[OCCUPIED] = seats;
  }

  /** The attempt whose code has the event loop, where that is known. */
  get running(): Suspect | undefined {
    return this.#read(RUNNING);
  }

  set running(suspect: Suspect | undefined) {
    this.#write(RUNNING, suspect);
  }

  /** The attempt that times out first. */
  get dueFirst(): Suspect | undefined {
    return this.#read(DUE_FIRST);
  }

  set dueFirst(suspect: Suspect | undefined) {
    this.#write(DUE_FIRST, suspect);
  }

  #read(at: number): Suspect | undefined {
    const [lease = 0, index = 0, timeoutAt = NEVER] = this.#cells.subarray(at);
    return lease === 0 ? undefined : { lease, index, timeoutAt };
  }

  #write(at: number, suspect: Suspect | undefined): void {
    this.#cells[at] = suspect?.lease ?? 0;
    if (!suspect) return;
    this.#cells[at + 1] = suspect.index;
    this.#cells[at + 2] = suspect.timeoutAt;
  }
}
