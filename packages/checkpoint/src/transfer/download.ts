import { chmod, mkdir, open, symlink, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, SpotbatchError } from '@spotbatch/protocol';
import { inParallel } from '../cancellation.ts';
import { CheckpointError } from '../errors.ts';
import { hashOf } from '../hashing.ts';
import type { CheckpointRef, StoredObject } from '../ref.ts';
import { copyBytes } from '../state/arena.ts';
import type { Sink, StoreReader } from '../stores/store.ts';
import { type Entry, type FileEntry, filesIn, readIndex, requireHash, requireSize } from './file-index.ts';

export interface DownloadJob {
  ref: CheckpointRef;
  /** Receives the checkpoint's encoded state. */
  encoded: Uint8Array;
  /** An empty directory for the checkpoint's files, if it has any. */
  folder: string;
}

async function fetchObject(store: StoreReader, object: StoredObject, sink: Sink, signal?: AbortSignal): Promise<void> {
  const bounded: Sink = (chunk, offset) => {
    requireSize(object, Math.max(object.size, offset + chunk.length));
    return sink(chunk, offset);
  };
  requireSize(object, await store.get(object.key, bounded, signal));
}

function localFault(cause: unknown, folder: string): SpotbatchError {
  if (cause instanceof SpotbatchError) return cause;
  return new CheckpointError('local', `Could not write a checkpoint's files to ${folder}: ${messageOf(cause)}.`, {
    cause,
  });
}

async function fetchFile(store: StoreReader, entry: FileEntry, folder: string, signal: AbortSignal): Promise<void> {
  const path = join(folder, entry.path);
  const file = await open(path, 'wx', 0o600);
  const sink: Sink = async (chunk, offset) => {
    try {
      // A disk that is filling up takes part of a write and reports no error until the next.
      for (let done = 0; done < chunk.length; ) {
        done += (await file.write(chunk, done, chunk.length - done, offset + done)).bytesWritten;
      }
    } catch (cause) {
      throw localFault(cause, folder);
    }
  };
  await fetchObject(store, entry, sink, signal).finally(() => file.close());
  requireHash(entry, await hashOf(path, signal));
  await utimes(path, new Date(), new Date(entry.mtimeMs));
  await chmod(path, entry.mode & 0o777);
}

/** Fetches and verifies a checkpoint. */
export async function download(store: StoreReader, { ref, encoded, folder }: DownloadJob, signal?: AbortSignal) {
  await fetchObject(store, ref, (chunk, offset) => copyBytes(chunk, encoded, offset), signal);
  requireHash(ref, await hashOf(encoded, signal));

  const entries: Entry[] = ref.files ? await readIndex(store, ref.files, signal) : [];
  try {
    for (const entry of entries) {
      // A directory's owner must be able to fill it, and to remove it later.
      if (entry.type === 'directory') await mkdir(join(folder, entry.path), (entry.mode & 0o777) | 0o700);
    }
    await inParallel(filesIn(entries), 4, signal, (file, signal) => fetchFile(store, file, folder, signal));
    for (const entry of entries) if (entry.type === 'link') await symlink(entry.target, join(folder, entry.path));
  } catch (cause) {
    signal?.throwIfAborted();
    throw localFault(cause, folder);
  }
  return entries;
}
