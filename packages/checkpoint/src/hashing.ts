import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';

const CHUNK_BYTES = 1024 * 1024;

/** Every chunk is the same buffer, so a file of any size makes no garbage. */
export async function* readChunks(path: string, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, (await file.stat()).size + 1));
    for (;;) {
      signal?.throwIfAborted();
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

/** Lets the event loop turn between chunks, so that requests move while a large state is hashed. */
async function* sliceChunks(bytes: Uint8Array, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    if (offset > 0) await nextTurn();
    signal?.throwIfAborted();
    yield bytes.subarray(offset, offset + CHUNK_BYTES);
  }
}

/** The SHA-256 of bytes, or of the file at a path. */
export async function hashOf(source: Uint8Array | string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  const chunks = typeof source === 'string' ? readChunks(source, signal) : sliceChunks(source, signal);
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}
