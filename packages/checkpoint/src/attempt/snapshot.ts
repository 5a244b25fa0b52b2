import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CheckpointError, isDiskFull } from '../errors.ts';
import type { SnapshotContent } from '../publish/messages.ts';
import { removeFolder } from '../remove-folder.ts';
import type { Arena } from '../state/arena.ts';
import { type Attachment, chunksOf, isDirectory, type StateStream } from '../state/attachments.ts';
import { encodeState } from '../state/encoding.ts';
import type { Store } from '../stores/store.ts';
import type { Entry } from '../transfer/file-index.ts';
import { copiedFile, type Frozen, noRoom } from '../transfer/freeze.ts';
import { transfer } from '../transfer/transfer.ts';
import type { Session } from './session.ts';

const WRITE_BYTES = 1024 * 1024;

/** Gathers a stream's chunks, which may be single lines, into large writes. */
async function* inBlocks(attachment: StateStream): AsyncGenerator<Uint8Array> {
  const block = Buffer.allocUnsafe(WRITE_BYTES);
  let filled = 0;
  for await (const chunk of chunksOf(attachment)) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    if (!(bytes instanceof Uint8Array)) throw new TypeError('A stream() in a state must give Buffers or strings.');
    if (filled + bytes.length > block.length) {
      yield block.subarray(0, filled);
      filled = 0;
    }
    if (bytes.length > block.length) yield bytes;
    else {
      block.set(bytes, filled);
      filled += bytes.length;
    }
  }
  yield block.subarray(0, filled);
}

async function copyStream(
  attachment: StateStream,
  number: number,
  staging: string,
  signal: AbortSignal,
): Promise<Frozen> {
  const copy = join(staging, String(number));
  await writeFile(copy, inBlocks(attachment), { signal }).catch((error) => {
    throw isDiskFull(error) ? noRoom(error, staging) : error;
  });
  return copiedFile({ type: 'file', path: String(number), mode: 0o600, mtimeMs: Date.now() }, copy);
}

/** A copy of a state that the task can no longer change. */
export class Snapshot {
  readonly content: SnapshotContent;
  readonly #session: Session;
  readonly #store: Store;
  readonly #arena: Arena;
  readonly #attachments: Attachment[];

  /** Copies the state's values. Its directories and streams are left to `copyAttachments`. */
  constructor(session: Session, state: unknown) {
    // The store is looked up first, so that a missing setting is reported before any fault of the state.
    const { store, version } = session;
    if (state === undefined) {
      throw new CheckpointError(
        'unsupported_state',
        'The state is undefined, which restore() would give back as "no checkpoint". An arrow function that returns an object needs parentheses: () => ({ step }).',
      );
    }
    const savedAt = new Date().toISOString();
    this.#session = session;
    this.#store = store;
    this.#arena = session.takeArena();
    try {
      const { encoded, attachments } = encodeState(state, { ...session.options.address, version }, this.#arena);
      this.#attachments = attachments;
      this.content = { encoded, frozen: [], staging: undefined, version, savedAt };
    } catch (error) {
      this.releaseMemory();
      throw error;
    }
  }

  get hasAttachments(): boolean {
    return this.#attachments.length > 0;
  }

  /** The size of the state, files included. */
  get bytes(): number {
    const { frozen, encoded } = this.content;
    return frozen.reduce((sum, entry) => sum + (entry.type === 'file' ? entry.size : 0), encoded.length);
  }

  /** Files that are the same in `baseFiles` are not copied. */
  async copyAttachments(baseFiles: Entry[]): Promise<void> {
    const { content } = this;
    const { signal } = this.#session;
    const staging = await this.#session.newFolder();
    content.staging = staging;
    for (const [number, attachment] of this.#attachments.entries()) {
      if (isDirectory(attachment)) {
        const { path, handOver, renamedFrom = [] } = attachment;
        const job = { path, handOver, renamedFrom, number, staging, baseFiles };
        content.frozen = content.frozen.concat(await transfer('freeze', job, { store: this.#store, signal }));
      } else content.frozen.push(await copyStream(attachment, number, staging, signal));
    }
  }

  /** Lets the attempt's next snapshot reuse this one's memory. */
  releaseMemory(): void {
    this.#session.returnArena(this.#arena);
  }

  /** For a snapshot that will not be published. */
  discard(): Promise<void> {
    this.releaseMemory();
    return removeFolder(this.content.staging);
  }
}
