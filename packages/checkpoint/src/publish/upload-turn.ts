import { unlessAborted } from '../cancellation.ts';
import type { TurnRequest, UploadTurns } from '../upload-queue.ts';

type UploadSize = Pick<TurnRequest, 'bytes' | 'workMs'>;

/** One attempt's place in its worker's upload queue. With no queue, every turn is granted at once. */
export class UploadTurn {
  readonly #queue: UploadTurns | undefined;
  readonly #attempt: string;
  readonly #onAllUploadsMs: (ms: number | null) => void;
  /** The upload whose turn was asked for and not yet given back. */
  #current: UploadSize | undefined;
  #deadline: number | undefined;
  #hasAsked = false;

  constructor(queue: UploadTurns | undefined, attempt: string, onAllUploadsMs: (ms: number | null) => void) {
    this.#queue = queue;
    this.#attempt = attempt;
    this.#onAllUploadsMs = onAllUploadsMs;
  }

  /** Waits for the turn and runs `upload`, which can give the turn back before its end by calling `onSent`. */
  async run<Result>(
    size: UploadSize,
    signal: AbortSignal,
    upload: (onSent: (sentBytes: number) => void) => Promise<Result>,
  ): Promise<Result> {
    this.#current = size;
    this.#hasAsked = true;
    try {
      const granted = this.#ask();
      if (granted) await unlessAborted(granted, signal);
      return await upload((sentBytes) => this.#giveBack(sentBytes));
    } finally {
      this.#giveBack(null);
    }
  }

  /** The queue ranks last saves by their deadlines, so an upload that is waiting asks again. */
  setDeadline(leftMs: number): void {
    this.#deadline = performance.now() + leftMs;
    this.#ask()?.catch(() => {});
  }

  /** The attempt has ended, so its saves no longer count among the worker's. */
  leave(): void {
    if (this.#hasAsked) this.#queue?.leave(this.#attempt).catch(() => {});
  }

  #ask(): Promise<void> | undefined {
    const leftMs = this.#deadline === undefined ? null : this.#deadline - performance.now();
    return this.#current && this.#queue?.ask({ attempt: this.#attempt, ...this.#current, leftMs });
  }

  #giveBack(sentBytes: number | null): void {
    if (!this.#current) return;
    this.#current = undefined;
    this.#queue?.giveBack({ attempt: this.#attempt, sentBytes }).then(this.#onAllUploadsMs, () => {});
  }
}
