import { open } from 'node:fs/promises';
import { messageOf } from '@spotbatch/protocol';
import pLimit from 'p-limit';
import { CheckpointError } from '../errors.ts';

/** Smaller reads do not wait their turn: what they cost is round trips, not memory. */
const SMALL_BYTES = 1024 * 1024;

/** Shared by all uploads on this thread, so that memory does not grow with the number of files or of attempts. */
const turns = pLimit(6);
let spare: Buffer[] = [];

async function readInto(buffer: Buffer, path: string, start: number): Promise<Buffer> {
  try {
    const file = await open(path);
    const { bytesRead } = await file.read(buffer, 0, buffer.length, start).finally(() => file.close());
    if (bytesRead < buffer.length) throw new Error('it has shrunk');
    return buffer;
  } catch (cause) {
    throw new CheckpointError('local', `Could not read ${path} to upload it: ${messageOf(cause)}.`, { cause });
  }
}

/** Calls `use` with a range of a file in memory, where a request can send it again after a failure. */
export async function withFilePart<Result>(
  path: string,
  { start, length }: { start: number; length: number },
  use: (bytes: Uint8Array) => Promise<Result>,
): Promise<Result> {
  if (length <= SMALL_BYTES) return use(await readInto(Buffer.allocUnsafe(length), path, start));
  try {
    return await turns(async () => {
      const reused = spare.pop();
      const buffer = reused && reused.length >= length ? reused : Buffer.allocUnsafeSlow(length);
      const result = await use(await readInto(buffer.subarray(0, length), path, start));
      spare.push(buffer);
      return result;
    });
  } finally {
    setTimeout(() => {
      if (turns.activeCount === 0) spare = [];
    }, 1000).unref();
  }
}
