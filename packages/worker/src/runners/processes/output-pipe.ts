import { type ChildProcess, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, constants, mkdirSync, openSync, readSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';

const MADE_AT_ONCE = 8;
const chunk = Buffer.allocUnsafe(64 * 1024);

/** Named pipes that nothing writes to. Making one takes a process, so they are used again. */
let unused: string[] = [];

function openNamedPipe(folder: string): { path: string; reader: number; writer: number } {
  if (unused.length === 0) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const paths = Array.from({ length: MADE_AT_ONCE }, () => join(folder, `pipe-${randomUUID()}`));
    execFileSync('mkfifo', ['-m', '600', ...paths], { stdio: 'ignore' });
    unused = paths;
  }
  const path = unused.pop() as string;
  const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  return { path, reader, writer: openSync(path, constants.O_WRONLY) };
}

/** The second try is for a folder that has been cleaned out. */
function tryNamedPipe(folder: string | undefined): ReturnType<typeof openNamedPipe> | undefined {
  for (let tries = 0; folder && tries < 2; tries++) {
    try {
      return openNamedPipe(folder);
    } catch {
      unused = [];
    }
  }
  return undefined;
}

/**
 * Carries a child's standard output or error. Node's own pipes are sockets, which a child cannot open as /dev/stdout,
 * so this is a named pipe wherever one can be made.
 */
export class OutputPipe {
  readonly #named: ReturnType<typeof tryNamedPipe>;
  readonly #onText: (text: string) => void;
  readonly #decoder = new StringDecoder();
  #streams: Readable[] = [];

  constructor(folder: string | undefined, onText: (text: string) => void) {
    this.#named = tryNamedPipe(folder);
    this.#onText = onText;
  }

  /** Its entry in the `stdio` of `spawn`. */
  get stdio(): number | 'pipe' {
    return this.#named?.writer ?? 'pipe';
  }

  /** Whether `close` would now lose nothing that has been written. Only a named pipe can be read without waiting. */
  get canClose(): boolean {
    return this.#named !== undefined || this.#streams.every((stream) => stream.readableEnded);
  }

  /** Call it once `spawn` has returned or thrown, with the child's descriptors that were given `stdio`. */
  read(child: ChildProcess | undefined, ...descriptors: (1 | 2)[]): void {
    const named = this.#named;
    if (named) closeSync(named.writer);
    this.#streams = named
      ? [new Socket({ fd: named.reader, readable: true, writable: false })]
      : descriptors.flatMap((descriptor) => child?.stdio?.[descriptor] ?? []);
    for (const stream of this.#streams) stream.on('data', this.#take).on('error', () => {});
  }

  /** Takes what is left, and waits for no writer: a process out of reach could hold the pipe open for ever. */
  close(): void {
    const named = this.#named;
    if (named) {
      const [stream] = this.#streams;
      if (stream?.readableEnded || (!stream?.destroyed && this.#drain(named.reader))) unused.push(named.path);
      else rmSync(named.path, { force: true });
    }
    for (const stream of this.#streams.splice(0)) stream.destroy();
  }

  /** Returns whether every writer has gone. A pipe holds at most 1 MiB, so a writer that keeps it full is left. */
  #drain(reader: number): boolean {
    try {
      for (let reads = 0; reads <= 2 ** 20 / chunk.length; reads++) {
        const size = readSync(reader, chunk);
        if (size === 0) return true;
        this.#take(chunk.subarray(0, size));
      }
    } catch {}
    return false;
  }

  readonly #take = (bytes: Buffer): void => this.#onText(this.#decoder.write(bytes));
}
