import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CheckpointError, isDiskFull } from '../errors.ts';
import { chunksOf, isDirectory, type StateStream } from '../state/attachments.ts';
import { encodeState } from '../state/encoding.ts';
import { copiedFile, type Frozen, noRoom } from '../transfer/freeze.ts';
import { transfer } from '../transfer/transfer.ts';
import { removeFolder, type Session } from './session.ts';

const WRITE_BYTES = 1024 * 1024;

/** A state as it was at a boundary, out of the task's reach. */
export interface Snapshot {
  encoded: Uint8Array;
  frozen: Frozen[];
  /** Files included. */
  bytes: number;
  version: string | null;
  savedAt: string;
  release(): Promise<void>;
}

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

async function spool(attachment: StateStream, number: number, staging: string, signal: AbortSignal): Promise<Frozen> {
  const copy = join(staging, String(number));
  await writeFile(copy, inBlocks(attachment), { signal }).catch((error) => {
    throw isDiskFull(error) ? noRoom(error, staging) : error;
  });
  return copiedFile({ type: 'file', path: String(number), mode: 0o600, mtimeMs: Date.now() }, copy);
}

/** Values are copied before this returns. Directories and streams are copied by the time it resolves. */
export async function takeSnapshot(session: Session, state: unknown): Promise<Snapshot> {
  const { store, signal, version } = session;
  if (state === undefined) {
    throw new CheckpointError(
      'unsupported_state',
      'The state is undefined, which restore() would give back as "no checkpoint". An arrow function that returns an object needs parentheses: () => ({ step }).',
    );
  }
  const savedAt = new Date().toISOString();
  const arena = session.takeArena();
  let staging: string | undefined;
  const release = () => {
    session.returnArena(arena);
    return removeFolder(staging);
  };

  try {
    const { encoded, attachments } = encodeState(state, { ...session.options.address, version }, arena);
    let frozen: Frozen[] = [];
    for (const [number, attachment] of attachments.entries()) {
      staging ??= await session.newFolder();
      if (isDirectory(attachment)) {
        const { path, handOver, renamedFrom = [] } = attachment;
        const job = { path, handOver, renamedFrom, number, staging, base: session.base };
        frozen = frozen.concat(await transfer('freeze', job, { store, signal }));
      } else frozen.push(await spool(attachment, number, staging, signal));
    }
    const bytes = frozen.reduce((sum, entry) => sum + (entry.type === 'file' ? entry.size : 0), encoded.length);
    return { encoded, frozen, bytes, version, savedAt, release };
  } catch (error) {
    await release();
    throw error;
  }
}
