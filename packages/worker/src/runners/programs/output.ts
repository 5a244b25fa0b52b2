import type { UnitBackend } from '../../attempt/unit-view.ts';

const TAIL_CHARACTERS = 8192;
const NOTE_EVERY_MS = 1000;
const LONGEST_LINE = 64 * 1024;

/** What one attempt's program prints. Whole lines go to the worker's log, and the tail to the ledger. */
export class Output {
  readonly #attempt: UnitBackend;
  readonly #echo: boolean;
  #tail = '';
  #partial = '';
  #isNoted = true;
  #notedAt = 0;

  /** With `echo`, lines go to standard error as they are, for a person at a terminal. */
  constructor(attempt: UnitBackend, echo: boolean) {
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

  /** Captured standard output goes before the rest in the tail, as the last word on a failure is usually on standard error. */
  addCaptured(text: string): void {
    const lines = text.endsWith('\n') ? text : `${text}\n`;
    const kept = this.#tail.slice(-Math.max(TAIL_CHARACTERS / 2, TAIL_CHARACTERS - lines.length));
    this.#tail = (lines + kept).slice(-TAIL_CHARACTERS);
    this.#isNoted = false;
    this.#pass(lines);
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
    this.#partial = '';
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
    const { context, description } = this.#attempt;
    context.report({ type: 'output', id: description.id, tail: this.#tail });
  }
}
