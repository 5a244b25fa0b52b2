import { CheckpointError } from '../errors.ts';

/** Bytes in memory, or a local file. Neither may change until the call has ended. */
export type Source = Uint8Array | { path: string; size: number };

/** Chunks may come in any order, and again after a retry. A chunk is only valid during the call. */
export type Sink = (chunk: Uint8Array, offset: number) => void | Promise<void>;

export interface Listed {
  key: string;
  size: number;
}

/** A write that was begun and neither completed nor abandoned. It takes space, and no listing of objects shows it. */
export interface Unfinished {
  key: string;
  id: string;
}

export interface StoreOptions {
  /** Where AWS's endpoint, region and keys are looked for first. The default is this process's environment. */
  env?: Record<string, string | undefined>;
  /** The deadline of a request that carries little data, and the longest pause in a download. Default 20 s. */
  timeoutMs?: number;
  /** Larger objects travel in parts of this size. Default 16 MiB; S3 takes no less than 5 MiB. */
  partBytes?: number;
  /** Larger objects are copied in parts of this size. Default 256 MiB; S3 copies no more than 5 GiB at once. */
  copyPartBytes?: number;
}

/** Enough to open the same store on another thread. */
export interface StoreConfig {
  url: string;
  options: StoreOptions;
}

/**
 * Objects under keys such as `a/b/c`. Prefixes end in `/`. An object appears whole or not at all, and is durable once
 * the call that wrote it has resolved. Failures are `CheckpointError`s; an aborted call throws its signal's reason.
 */
export interface Store {
  readonly url: string;
  /** A store with no config cannot be opened on the transfer thread, so its transfers run on the caller's. */
  readonly config?: StoreConfig | undefined;
  put(key: string, source: Source, signal?: AbortSignal): Promise<void>;
  copy(from: Listed, toKey: string, signal?: AbortSignal): Promise<void>;
  /** Resolves to the object's size. With `inOrder`, which is slower, no chunk leaves a gap behind it. */
  get(key: string, sink: Sink, signal?: AbortSignal, options?: { inOrder?: boolean }): Promise<number>;
  /** In key order. Fewer than `limit` means that there are no more. */
  list(prefix: string, page?: { after?: string | undefined; limit?: number }, signal?: AbortSignal): Promise<Listed[]>;
  /** The names one level below a prefix. Some may have been emptied. */
  folders(prefix: string): Promise<string[]>;
  /** Keys that do not exist are no error. */
  delete(keys: string[], signal?: AbortSignal): Promise<void>;
  /** Up to `UNFINISHED_PAGE` of them, in key order. */
  unfinished(prefix: string, afterKey?: string): Promise<Unfinished[]>;
  abandon(write: Unfinished): Promise<void>;
  /** Closes idle connections. They do not keep a process alive, so this is optional. */
  close(): void;
}

/** All that a download needs. */
export type StoreReader = Pick<Store, 'get'>;

export const UNFINISHED_PAGE = 1000;

export const sizeOf = (source: Source) => (source instanceof Uint8Array ? source.length : source.size);

export function noSuchObject(storeUrl: string, key: string): CheckpointError {
  return new CheckpointError('missing', `${key} is not in ${storeUrl}.`);
}

/** For small objects. */
export async function readWhole(store: StoreReader, key: string, signal?: AbortSignal): Promise<Buffer> {
  const chunks: [Buffer, number][] = [];
  const size = await store.get(key, (chunk, offset) => void chunks.push([Buffer.from(chunk), offset]), signal);
  const whole = Buffer.alloc(size);
  for (const [chunk, offset] of chunks) whole.set(chunk, offset);
  return whole;
}
