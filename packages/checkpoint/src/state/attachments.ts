import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';

/** A task file may load another copy of this package than its worker does, so `instanceof` will not do. */
const KIND = Symbol.for('spotbatch.attachment');

type Chunks = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

export interface StateDirectory {
  /** After a restore, a new directory on this machine that the task may go on working in. */
  readonly path: string;
  readonly handOver: boolean;
  readonly renamedFrom?: readonly string[];
}

export interface StateStream {
  /** The stream's bytes, from the start. */
  open(): Readable;
}

export type Attachment = StateDirectory | StateStream;

/**
 * Put this anywhere in a state to save a directory with it. Files that have not changed are not uploaded again.
 * A save copies the changed ones aside while the task waits. With `handOver` it takes the directory away instead,
 * which costs no time: for a task that writes a new directory for each save. `renamedFrom` has the paths under which
 * it was filled, so that absolute links made then are known to point into it.
 */
export function directory(path: string, { handOver = false, renamedFrom = [] as string[] } = {}): StateDirectory {
  const made = {
    [KIND]: 'directory',
    path: resolve(path),
    handOver,
    renamedFrom: renamedFrom.map((former) => resolve(former)),
  };
  return Object.freeze(made);
}

const used = new WeakSet<object>();

/** Put this anywhere in a state to save more bytes than fit in memory. Each save calls `open` and reads it to its end. */
export function stream(open: () => Chunks): StateStream {
  if (typeof open !== 'function') {
    throw new TypeError('stream() takes a function, since a stream can be read only once: stream(() => makeStream()).');
  }
  const chunks = (): Chunks => {
    const opened = open();
    if (opened instanceof Uint8Array || typeof opened === 'string') return [opened];
    if (Array.isArray(opened)) return opened;
    // A second reading would find it empty, and the checkpoint would hold nothing.
    if (used.has(opened)) throw new TypeError('The function given to stream() must return a new stream each time.');
    used.add(opened);
    return opened;
  };
  const made = { [KIND]: 'stream', chunks, open: () => Readable.from(chunks(), { objectMode: false }) };
  return Object.freeze(made);
}

/** A stream's chunks as they are made, with none read ahead: a generator may fill the same buffer again. */
export const chunksOf = (attachment: StateStream) => (attachment as StateStream & { chunks(): Chunks }).chunks();

/** A spread copy is not frozen, and is no attachment: whatever was added to it would be lost. */
export function kindOf(value: object): 'directory' | 'stream' | undefined {
  const kind = (value as { [KIND]?: 'directory' | 'stream' })[KIND];
  return kind && Object.isFrozen(value) ? kind : undefined;
}

export const isDirectory = (attachment: Attachment): attachment is StateDirectory => kindOf(attachment) === 'directory';

export function restoredAttachment(kind: 'directory' | 'stream', path: string): Attachment {
  return kind === 'directory' ? directory(path) : stream(() => createReadStream(path));
}
