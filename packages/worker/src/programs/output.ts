import type { Attempt } from '../attempt/attempt.ts';

const TAIL_CHARACTERS = 8192;
const NOTE_EVERY_MS = 1000;
const LONGEST_LINE = 64 * 1024;

/** What one attempt's program prints. Whole lines go to the worker's log, and the tail to the ledger. */
export class Output {
  readonly #attempt: Attempt;
  readonly #echo: boolean;
  #tail = '';
  #partial = '';
  #isNoted = true;
  #notedAt = 0;

  /** With `echo`, lines go to standard error as they are, for a person at a terminal. */
  constructor(attempt: Attempt, echo: boolean) {
    this.#attempt = attempt;
    this.#echo = echo;
  }

  add(text: string): void {
    this.#tail = (this.#tail + text).slice(-TAIL_CHARACTERS);
    this.#isNoted = false;
    const pending = this.#partial + text;
    const end = pending.length > LONGEST_LINE ? pending.length : pending.lastIndexOf('\n') + 1;
    this.#partial = pending.slice(end);
    this.#pass(pending.slice(0, end));
  }

  /** The last lines that are not blank. */
  lastLines(count: number): string[] {
    const lines = this.#tail.split(/[\r\n]+/).filter((line) => line.trim());
    return lines.slice(-count).map((line) => line.slice(0, 300));
  }

  tick(): void {
    if (performance.now() - this.#notedAt >= NOTE_EVERY_MS) this.#note();
  }

  end(): void {
    this.#pass(this.#partial);
    this.#note();
  }

  #pass(text: string): void {
    if (!text) return;
    const lines = text.replace(/\n$/, '');
    if (this.#echo) process.stderr.write(`${lines}\n`);
    else this.#attempt.log.info({ output: lines }, 'program output');
  }

  #note(): void {
    if (this.#isNoted) return;
    this.#isNoted = true;
    this.#notedAt = performance.now();
    this.#attempt.host.note(this.#attempt, 'output', this.#tail);
  }
}
