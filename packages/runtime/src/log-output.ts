import { write, writeSync } from 'node:fs';

const STANDARD_OUTPUT = 1;
const MOST_WAITING = 16 * 2 ** 20;
const RETRY_MS = 50;

const isBusy = (error: unknown): boolean => (error as NodeJS.ErrnoException | null)?.code === 'EAGAIN';

/**
 * Standard output for log lines. Writing never blocks, so that a stalled reader cannot hold up the renewal of leases.
 * Lines beyond the buffer are dropped, and so are those that a full disk or a closed terminal refuses. pino's own
 * destination throws in that case, and then retries for ever while the process tries to exit.
 */
export class LogOutput {
  #waiting = '';
  /** What is left of a write that the reader took only in part, or not at all. */
  #rest = Buffer.alloc(0);
  #isWriting = false;

  constructor() {
    process.on('exit', () => this.#flushAtExit());
  }

  write(line: string): void {
    if (this.#waiting.length + line.length > MOST_WAITING) return;
    this.#waiting += line;
    if (!this.#isWriting) this.#writeNext();
  }

  #take(): Buffer<ArrayBuffer> {
    const bytes = this.#rest.length > 0 ? this.#rest : Buffer.from(this.#waiting);
    if (bytes !== this.#rest) this.#waiting = '';
    this.#rest = Buffer.alloc(0);
    return bytes;
  }

  #writeNext(): void {
    const bytes = this.#take();
    this.#isWriting = bytes.length > 0;
    if (!this.#isWriting) return;
    write(STANDARD_OUTPUT, bytes, (error, written) => {
      if (isBusy(error)) {
        this.#rest = bytes;
        setTimeout(() => this.#writeNext(), RETRY_MS);
        return;
      }
      if (!error) this.#rest = bytes.subarray(written);
      this.#writeNext();
    });
  }

  /** A reader that is behind gets a second to catch up. */
  #flushAtExit(): void {
    const deadline = performance.now() + 1000;
    let bytes = Buffer.concat([this.#rest, Buffer.from(this.#waiting)]);
    while (bytes.length > 0 && performance.now() < deadline) {
      try {
        bytes = bytes.subarray(writeSync(STANDARD_OUTPUT, bytes));
      } catch (error) {
        if (!isBusy(error)) return;
      }
    }
  }
}
