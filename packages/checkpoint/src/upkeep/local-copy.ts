import { mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { SpotbatchError } from '@spotbatch/protocol';
import { errnoOf } from '../errors.ts';
import { readChunks } from '../hashing.ts';
import { type CheckpointRef, requireFormat } from '../ref.ts';
import { decodeState } from '../state/encoding.ts';
import type { StoreReader } from '../stores/store.ts';
import { download } from '../transfer/download.ts';

/**
 * Writes a verified checkpoint to a new or empty directory, whole or not at all: `checkpoint.json`, the encoded `state`,
 * and its directories and streams as `files/0`, `files/1` and so on.
 */
export async function downloadCheckpoint(store: StoreReader, ref: CheckpointRef, destination: string): Promise<void> {
  requireFormat(ref.format, ref.key);
  const target = resolve(destination);
  const isFree = await readdir(target).then(
    (names) => names.length === 0,
    (error) => errnoOf(error) === 'ENOENT',
  );
  if (!isFree) throw new SpotbatchError('invalid_input', `${target} is in use. Name a new or empty directory.`);

  await mkdir(dirname(target), { recursive: true });
  const partial = await mkdtemp(`${target}.partial-`);
  try {
    const [folder, encoded] = [join(partial, 'files'), new Uint8Array(ref.size)];
    if (ref.files) await mkdir(folder);
    await download(store, { ref, encoded, folder });
    await writeFile(join(partial, 'state'), encoded);
    await writeFile(join(partial, 'checkpoint.json'), `${JSON.stringify(ref, null, 2)}\n`);
    await rename(partial, target);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

/** The state in a directory that `downloadCheckpoint` wrote, as `restore()` would give it. */
export async function readCheckpoint(directory: string): Promise<unknown> {
  const key = resolve(directory, 'state');
  // readFile stops at 2 GiB.
  const bytes = new Uint8Array((await stat(key)).size);
  let offset = 0;
  for await (const chunk of readChunks(key)) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return decodeState(bytes, { key, folder: resolve(directory, 'files') });
}
