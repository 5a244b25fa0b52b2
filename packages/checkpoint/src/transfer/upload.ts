import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { inParallel } from '../cancellation.ts';
import { CheckpointError } from '../errors.ts';
import { hashOf } from '../hashing.ts';
import { objectKey, type SaveId, temporaryKey, type UnitAddress, unitPrefix } from '../layout.ts';
import { type CheckpointRef, FORMAT, type StoredObject } from '../ref.ts';
import { type Source, type Store, sizeOf } from '../stores/store.ts';
import { type Entry, type FileEntry, filesIn } from './file-index.ts';
import type { Frozen } from './freeze.ts';

const FILES_AT_ONCE = 8;

export interface UploadJob {
  address: UnitAddress;
  id: SaveId;
  encoded: Uint8Array;
  frozen: Frozen[];
  /** The files of a checkpoint that stays kept until this one is committed. Only these may be referred to. */
  baseFiles: Entry[];
}

export interface Uploaded {
  content: Omit<CheckpointRef, 'sequence' | 'version' | 'savedAt'>;
  entries: Entry[];
  /** The final keys that were written. Each object is also still under its temporary key. */
  written: string[];
  sentBytes: number;
  ms: number;
}

/** `onPut` is called when the bytes have left this machine, before the store copies them. */
type Write = (key: string, source: Source, signal: AbortSignal, onPut: () => void) => Promise<void>;

/** Called once the state and all files have been sent. What is left hardly uses the link, so the next upload can begin. */
export type OnSent = (sentBytes: number) => void;

async function uploadFiles(
  store: Store,
  job: UploadJob,
  write: Write,
  onPut: () => void,
  signal: AbortSignal,
): Promise<Entry[]> {
  // One listing keeps an object that was deleted by someone else from spoiling every checkpoint from here on.
  const listed = job.baseFiles.length > 0 ? await store.list(unitPrefix(job.address), {}, signal) : [];
  const sizes = new Map(listed.map(({ key, size }) => [key, size]));
  const intact = filesIn(job.baseFiles).filter(({ key, size }) => sizes.get(key) === size);
  const keyByHash = new Map(intact.map(({ hash, key }) => [hash, key]));

  return inParallel(job.frozen, FILES_AT_ONCE, signal, async (entry, signal, index): Promise<Entry> => {
    if (entry.type !== 'file') return entry;
    if (!('copy' in entry)) {
      const key = keyByHash.get(entry.hash);
      if (key) return { ...entry, key };
      throw new CheckpointError('stale_snapshot', `${entry.key} has gone from ${store.url}, and will be saved again.`);
    }
    const { copy, copyMtimeMs, ...facts } = entry;
    const hash = await hashOf(copy, signal);
    const known = keyByHash.get(hash);
    const file: FileEntry = { ...facts, hash, key: known ?? objectKey(job.address, job.id, `${index}.blob`) };
    if (known) onPut();
    else {
      keyByHash.set(hash, file.key);
      await write(file.key, { path: copy, size: file.size }, signal, onPut);
    }
    const now = await stat(copy);
    if (now.size === file.size && now.mtimeMs === copyMtimeMs) return file;
    throw new CheckpointError(
      'unsupported_state',
      `${file.path.replace(/^\d+\//, '')} changed after its directory was handed over. Close every file first, and put no hard links to live files in it.`,
    );
  });
}

/** The fingerprint leaves out keys and times, which differ between saves of the same state. */
function fingerprint(stateHash: string, entries: Entry[]): string {
  const hash = createHash('sha256').update(stateHash);
  for (const entry of entries) {
    hash.update(JSON.stringify([entry.path, 'hash' in entry && entry.hash, 'target' in entry && entry.target]));
  }
  return hash.digest('hex').slice(0, 32);
}

/** Puts every object of one save under a temporary key, and copies it to its final key. Commits nothing. */
export async function upload(store: Store, job: UploadJob, signal?: AbortSignal, onSent?: OnSent): Promise<Uploaded> {
  const began = performance.now();
  const written: string[] = [];
  let sentBytes = 0;
  let unsent = 1 + job.frozen.filter((entry) => 'copy' in entry).length;
  const countSent = () => {
    if (--unsent === 0) onSent?.(sentBytes);
  };
  const write: Write = async (key, source, signal, onPut) => {
    const temporary = { key: temporaryKey(key), size: sizeOf(source) };
    written.push(key);
    sentBytes += temporary.size;
    await store.put(temporary.key, source, signal);
    onPut();
    await store.copy(temporary, key, signal);
  };
  const writeBytes = async (part: 'state' | 'files', bytes: Uint8Array, signal: AbortSignal): Promise<StoredObject> => {
    const key = objectKey(job.address, job.id, part);
    const onPut = part === 'state' ? countSent : () => {};
    const [hash] = await together(signal, [
      (signal) => hashOf(bytes, signal),
      (signal) => write(key, bytes, signal, onPut),
    ]);
    return { key, size: bytes.length, hash };
  };

  try {
    const [state, { entries, files }] = await together(signal, [
      (signal) => writeBytes('state', job.encoded, signal),
      async (signal) => {
        if (job.frozen.length === 0) return { entries: [], files: undefined };
        const entries = await uploadFiles(store, job, write, countSent, signal);
        const index = Buffer.from(JSON.stringify({ format: FORMAT, entries }));
        return { entries, files: await writeBytes('files', index, signal) };
      },
    ]);
    const bytes = filesIn(entries).reduce((sum, file) => sum + file.size, state.size);
    const content = { format: FORMAT, ...state, bytes, fingerprint: fingerprint(state.hash, entries) };
    return {
      content: files ? { ...content, files } : content,
      entries,
      written,
      sentBytes,
      ms: performance.now() - began,
    };
  } catch (error) {
    // Nobody will learn these keys, so they can never be committed. The sweep finds any that this deletion misses.
    store.delete([...written, ...written.map(temporaryKey)]).catch(() => {});
    throw error;
  }
}

type Step<Result> = (signal: AbortSignal) => Promise<Result>;

function together<A, B>(signal: AbortSignal | undefined, steps: [Step<A>, Step<B>]): Promise<[A, B]> {
  return inParallel<Step<A | B>, A | B>(steps, 2, signal, (step, signal) => step(signal)) as Promise<[A, B]>;
}
