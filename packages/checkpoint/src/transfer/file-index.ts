import { CheckpointError } from '../errors.ts';
import { hashOf } from '../hashing.ts';
import { requireFormat, type StoredObject } from '../ref.ts';
import { readWhole, type StoreReader } from '../stores/store.ts';

/** Paths begin with the number of the attachment: `0` is a stream or a directory, `0/a/b` is inside one. */
export type Entry = FileEntry | OtherEntry;

export type OtherEntry =
  { type: 'directory'; path: string; mode: number } | { type: 'link'; path: string; target: string };

export interface FileFacts {
  type: 'file';
  path: string;
  mode: number;
  mtimeMs: number;
  size: number;
}

export type FileEntry = FileFacts & StoredObject;

export const filesIn = (entries: Entry[]) => entries.filter((entry) => entry.type === 'file');

export function requireSize(object: StoredObject, size: number): void {
  if (size === object.size) return;
  throw new CheckpointError('damaged', `${object.key} does not have the ${object.size} bytes that were saved.`);
}

export function requireHash(object: StoredObject, hash: string): void {
  if (hash === object.hash) return;
  throw new CheckpointError('damaged', `${object.key} has changed since it was saved: its SHA-256 differs.`);
}

export async function readIndex(store: StoreReader, object: StoredObject, signal?: AbortSignal): Promise<Entry[]> {
  const bytes = await readWhole(store, object.key, signal);
  requireSize(object, bytes.length);
  requireHash(object, await hashOf(bytes));
  const index: { format: number; entries: Entry[] } = JSON.parse(bytes.toString());
  requireFormat(index.format, object.key);

  // Each entry must lie in a directory that the index itself makes, so that none can land outside or behind a link.
  const [folders, seen] = [new Set<string>(), new Set<string>()];
  for (const { type, path } of index.entries) {
    const [, folder = '', name] = /^(.*)\/([^/]*)$/s.exec(path) ?? [];
    const isInside = name === undefined ? /^\d+$/.test(path) : folders.has(folder) && !/^\.{0,2}$/.test(name);
    if (!isInside || seen.has(path)) {
      throw new CheckpointError('damaged', `${object.key} lists the impossible path ${JSON.stringify(path)}.`);
    }
    seen.add(path);
    if (type === 'directory') folders.add(path);
  }
  return index.entries;
}
