import { formatBytes } from '@spotbatch/protocol';
import { CheckpointError } from '../errors.ts';

/** The longest typed array on Node 20. The limit applies on later versions too, so that any worker can restore any state. */
export const MAX_BYTES = 2 ** 32;

export function allocate<Memory>(Kind: new (bytes: number) => Memory, bytes: number): Memory {
  try {
    return new Kind(bytes);
  } catch (cause) {
    throw new CheckpointError('local', `This machine has no ${formatBytes(bytes)} free for a checkpoint.`, { cause });
  }
}

/**
 * Makes the garbage collector count shared memory, which it otherwise ignores, so that unused arenas would pile up. The
 * collector does count an ordinary buffer of the same size, which takes no real memory as long as nothing touches it.
 */
export function countSharedMemory(shared: ArrayBufferLike): void {
  allocate(ArrayBuffer, shared.byteLength);
}

const FILL_BYTES = 2 ** 30;

/** `set` copies to and from shared memory one atomic byte at a time. `fill` is a plain memcpy, of under 2 GiB. */
export function copyBytes(source: Uint8Array, target: Uint8Array, offset = 0): void {
  for (let done = 0; done < source.length; done += FILL_BYTES) {
    const piece = source.subarray(done, done + FILL_BYTES);
    Buffer.from(target.buffer, target.byteOffset + offset + done, piece.length).fill(piece);
  }
}

/**
 * The memory that holds an encoded state. An attempt keeps it from one save to the next, because the page faults of
 * fresh memory cost several times as much as the copy itself.
 *
 * The memory is shared with the transfer thread, and not moved there: once any ArrayBuffer has been moved out of a thread, V8
 * checks for that on every typed array access in it, which slows a task's numeric loops.
 */
export class Arena {
  #memory: SharedArrayBuffer | undefined;

  take(bytes: number): Uint8Array {
    if (!this.#memory || this.#memory.byteLength < bytes || this.#memory.byteLength > 4 * bytes + 65_536) {
      // Room to grow costs nothing until it is touched.
      this.#memory = allocate(SharedArrayBuffer, Math.min(MAX_BYTES, Math.ceil(bytes * 1.5)));
      countSharedMemory(this.#memory);
    }
    return new Uint8Array(this.#memory, 0, bytes);
  }
}
