import { decode, Encoder } from '@msgpack/msgpack';
import { formatBytes, messageOf } from '@spotbatch/protocol';
import { CheckpointError } from '../errors.ts';
import { type UnitAddress, unitPrefix } from '../layout.ts';
import { FORMAT, requireFormat } from '../ref.ts';
import { type Arena, allocate, copyBytes, MAX_BYTES } from './arena.ts';
import { flatten, MAX_DEPTH, type Node } from './flatten.ts';
import { rebuild } from './rebuild.ts';

const MAGIC = 'spotbatch checkpoint';

/** The header has no time and no fence, so that the same state gives the same bytes. */
export interface Header extends UnitAddress {
  version: string | null;
}

/** Copies a state into the arena. Nothing that the task does afterwards can change the copy. */
export function encodeState(state: unknown, header: Header, arena: Arena) {
  const { root, segments, attachments } = flatten(state);
  const lengths = segments.map(({ padding, bytes }) => padding + bytes.length);
  const tree = new Encoder({ maxDepth: MAX_DEPTH + 10 }).encodeSharedRef([lengths, root]);
  const { team, job, incarnation, unit, version } = header;
  const description = JSON.stringify({ team, job, incarnation, unit, version, treeBytes: tree.length });
  const head = Buffer.from(`${MAGIC} ${FORMAT}\n${description}\n`);

  const size = lengths.reduce((sum, length) => sum + length, head.length + tree.length);
  if (size > MAX_BYTES) {
    throw new CheckpointError(
      'unsupported_state',
      `The state is ${formatBytes(size)}, and at most ${formatBytes(MAX_BYTES)} can be held in memory for a save. Put its large parts in a directory() or a stream().`,
    );
  }
  const target = arena.take(size);
  let offset = 0;
  for (const { padding, bytes } of [{ padding: 0, bytes: head }, { padding: 0, bytes: tree }, ...segments]) {
    if (padding > 0) target.fill(0, offset, offset + padding);
    copyBytes(bytes, target, offset + padding);
    offset += padding + bytes.length;
  }
  return { encoded: target, attachments };
}

export interface Origin {
  /** For messages. */
  key: string;
  /** Where the state's attachments were downloaded. */
  folder: string;
  /** The unit that the state must belong to. */
  owner?: UnitAddress;
}

/** The state shares no memory with `bytes`. */
export function decodeState(bytes: Uint8Array, { key, folder, owner }: Origin): unknown {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    const [firstLine, format] = new RegExp(`^${MAGIC} (\\d+)\n`).exec(whole.toString('latin1', 0, 64)) ?? [];
    if (!firstLine) throw new Error('it does not begin as a checkpoint does');
    requireFormat(Number(format), key);
    const treeStart = whole.indexOf('\n', firstLine.length) + 1;
    const header: Header & { treeBytes: number } = JSON.parse(whole.toString('utf8', firstLine.length, treeStart));
    if (owner && unitPrefix(header) !== unitPrefix(owner)) throw new Error(`it belongs to ${unitPrefix(header)}`);

    let offset = treeStart + header.treeBytes;
    const [lengths, root] = decode(whole.subarray(treeStart, offset)) as [number[], Node];
    if (lengths.reduce((sum, length) => sum + length, offset) !== whole.length) throw new Error('its size is wrong');
    const segments = lengths.map((length) => {
      const segment = allocate(ArrayBuffer, length);
      copyBytes(whole.subarray(offset, offset + length), new Uint8Array(segment));
      offset += length;
      return segment;
    });
    return rebuild(root, segments, folder);
  } catch (cause) {
    if (cause instanceof CheckpointError) throw cause;
    throw new CheckpointError('damaged', `${key} cannot be restored: ${messageOf(cause)}.`, { cause });
  }
}
