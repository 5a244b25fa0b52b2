import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { rm, rmdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseExactJson } from '@spotbatch/protocol';
import { formatBytes, LIMITS } from '@spotbatch/protocol/limits';
import { PermanentError } from '../../tasks/definition.ts';

/** A result's file may be laid out with more white space than its JSON text has. */
const MOST_FILE_BYTES = 8 * LIMITS.resultBytes;

export const resultTooLarge = (what: string): Error =>
  new PermanentError(
    `${what} is over the limit of ${formatBytes(LIMITS.resultBytes)} for a result. Store the data elsewhere and report its address.`,
  );

export const withoutLastBreak = (text: string): string => text.replace(/\r?\n$/, '');

/** SPOTBATCH_CONTROL: the files through which one attempt's program and its worker talk. */
export class ProgramFolder {
  readonly path: string;
  #names: string[] = [];
  #taken = 0;

  constructor(parent: string | undefined) {
    this.path = mkdtempSync(join(parent ?? tmpdir(), 'spotbatch-program-'));
  }

  /** Reads the names that `has` answers from. The program may have removed the folder. */
  look(): void {
    try {
      this.#names = readdirSync(this.path);
    } catch {
      this.#names = [];
    }
  }

  /** A program may remove its own folder, but not the one around it. What the program left here is then lost. */
  get wasCleanedAway(): boolean {
    return this.#names.length === 0 && !existsSync(dirname(this.path));
  }

  has(name: string): boolean {
    return this.#names.includes(name);
  }

  write(name: string, text = ''): void {
    writeFileSync(join(this.path, name), text);
  }

  makeDirectory(name: string): void {
    mkdirSync(join(this.path, name), { recursive: true });
  }

  /** Moves an entry out of the program's way, and returns its new path. */
  take(name: string): string {
    const path = join(this.path, `.taken-${++this.#taken}`);
    renameSync(join(this.path, name), path);
    this.#names = this.#names.filter((other) => other !== name);
    return path;
  }

  /** The last line of `progress`. One that is half written is passed over. */
  progress(): { fraction: number; message: string | undefined } | undefined {
    const line = this.#read('progress', 4096)?.trimEnd().split('\n').at(-1) ?? '';
    const [, number, percent, message] = /^\s*([\d.]+(?:e-?\d+)?)(%?)(?:\s+(.*))?$/i.exec(line) ?? [];
    return number === undefined ? undefined : { fraction: Number(number) / (percent ? 100 : 1), message };
  }

  result(): unknown {
    const name = ['result.json', 'result.txt'].find((name) => this.has(name));
    if (!name) return undefined;
    const text = this.#read(name, MOST_FILE_BYTES);
    if (text === undefined) throw new PermanentError(`The program's ${name} is not a file that can be read.`);
    if (Buffer.byteLength(text) >= MOST_FILE_BYTES) throw resultTooLarge(`The program's ${name}`);
    if (name === 'result.txt') return withoutLastBreak(text);
    try {
      return parseExactJson(text);
    } catch (error) {
      if (!(error instanceof SyntaxError))
        throw new PermanentError(`The program's result.json: ${(error as Error).message}`);
      const remedy = 'For plain text, write result.txt instead.';
      throw new PermanentError(`The program's result.json is not valid JSON: ${(error as Error).message}. ${remedy}`);
    }
  }

  async remove(): Promise<void> {
    try {
      // Most are empty, and this is several times faster.
      await rmdir(this.path);
    } catch {
      await rm(this.path, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
    }
  }

  /** The end of a file. Undefined for anything else, such as a pipe, which would block this thread. */
  #read(name: string, mostBytes: number): string | undefined {
    try {
      const path = join(this.path, name);
      const facts = statSync(path);
      if (!facts.isFile()) return undefined;
      const bytes = Buffer.allocUnsafe(Math.min(facts.size, mostBytes));
      const descriptor = openSync(path, 'r');
      try {
        return bytes.toString('utf8', 0, readSync(descriptor, bytes, { position: facts.size - bytes.length }));
      } finally {
        closeSync(descriptor);
      }
    } catch {
      return undefined;
    }
  }
}
