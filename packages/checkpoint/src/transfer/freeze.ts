import { constants } from 'node:fs';
import { copyFile, lstat, readdir, readlink, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { messageOf } from '@spotbatch/protocol';
import { inParallel } from '../cancellation.ts';
import { CheckpointError, errnoOf, isDiskFull } from '../errors.ts';
import { hashOf } from '../hashing.ts';
import { type Entry, type FileEntry, type FileFacts, filesIn, type OtherEntry } from './file-index.ts';

/** A file that the task can no longer change. */
export interface CopiedFile extends FileFacts {
  copy: string;
  /** The copy's modification time. If it changes, something still writes to a directory that was handed over. */
  copyMtimeMs: number;
}

/** A file with a key is one that the store already has. */
export type Frozen = CopiedFile | FileEntry | OtherEntry;

export interface FreezeJob {
  path: string;
  handOver: boolean;
  renamedFrom: readonly string[];
  number: number;
  /** An empty directory of this snapshot's own. */
  staging: string;
  /** The files of the checkpoint before. */
  baseFiles: Entry[];
}

export function noRoom(cause: unknown, staging: string): CheckpointError {
  const message = `Could not copy the state's files to ${staging}: ${messageOf(cause)}. Free some space there, or point TMPDIR at a larger disk.`;
  return new CheckpointError('local', message, { cause });
}

async function walk(root: string, inner: string, number: number, found: (FileFacts | OtherEntry)[] = []) {
  const [local, path] = [root + inner, number + inner];
  // The directory itself may be reached through a link.
  const facts = await (inner ? lstat : stat)(local);
  const mode = facts.mode & 0o777;
  if (facts.isDirectory()) {
    found.push({ type: 'directory', path, mode });
    for (const name of (await readdir(local)).sort()) await walk(root, `${inner}/${name}`, number, found);
  } else if (!inner) throw new Error('it is not a directory; save a single file with stream()');
  else if (facts.isSymbolicLink()) found.push({ type: 'link', path, target: await readlink(local) });
  else if (facts.isFile())
    found.push({ type: 'file', path, mode, mtimeMs: Math.round(facts.mtimeMs), size: facts.size });
  else throw new Error(`${local} is a socket, pipe or device, which cannot be saved`);
  return found;
}

/** Every path by which a link can name the directory: as it was given, and with the links on the way resolved. */
async function namesOf(path: string, renamedFrom: readonly string[]): Promise<string[]> {
  // A former name is gone, so only its parent can be resolved.
  const resolveFormer = async (former: string) =>
    join(await realpath(dirname(former)).catch(() => dirname(former)), basename(former));
  return [path, await realpath(path), ...renamedFrom, ...(await Promise.all(renamedFrom.map(resolveFormer)))];
}

/** A directory is restored under another path, so an absolute link into it is saved as a relative one. */
function portableTarget({ path, target }: { path: string; target: string }, names: string[]): string {
  if (!isAbsolute(target)) return target;
  const inner = names.map((name) => relative(name, target)).find((way) => way.split('/')[0] !== '..');
  if (inner === undefined) return target;
  const [root = ''] = path.split('/');
  return relative(join('/', dirname(path)), join('/', root, inner)) || '.';
}

export async function copiedFile(facts: Omit<FileFacts, 'size'>, copy: string): Promise<CopiedFile> {
  const { size, mtimeMs } = await stat(copy);
  return { ...facts, size, copy, copyMtimeMs: mtimeMs };
}

/** False if the directory has to be copied: it is on another file system, or only a link to it would move. */
async function moved(from: string, to: string): Promise<boolean> {
  if (!(await lstat(from)).isDirectory()) return false;
  try {
    await rename(from, to);
    return true;
  } catch (error) {
    if (errnoOf(error) !== 'EXDEV') throw error;
    return false;
  }
}

/** Copies or moves a directory's files to where the task cannot change them. The task waits for this. */
export async function freeze(
  { path, handOver, renamedFrom, number, staging, baseFiles }: FreezeJob,
  signal?: AbortSignal,
) {
  const before = new Map(filesIn(baseFiles).map((file) => [file.path, file]));
  const own = join(staging, String(number));
  try {
    const names = await namesOf(path, renamedFrom);
    const isOwn = handOver && (await moved(path, own));
    const root = isOwn ? own : path;
    const frozen = await inParallel(await walk(root, '', number), 4, signal, async (entry, signal, index) => {
      if (entry.type === 'link') return { ...entry, target: portableTarget(entry, names) };
      if (entry.type !== 'file') return entry;
      const local = root + entry.path.slice(String(number).length);
      if (isOwn) return copiedFile(entry, local);
      // Size and time only say which files are worth reading before copying. They prove nothing: a write through a
      // memory map, or within one tick of the clock, changes neither.
      const known = before.get(entry.path);
      const looksTheSame = !handOver && known?.size === entry.size && known.mtimeMs === entry.mtimeMs;
      if (looksTheSame && known.hash === (await hashOf(local, signal))) return { ...known, ...entry };
      await copyFile(local, `${own}-${index}`, constants.COPYFILE_FICLONE);
      return copiedFile(entry, `${own}-${index}`);
    });
    if (handOver && !isOwn) await rm(path, { recursive: true });
    return frozen satisfies Frozen[];
  } catch (cause) {
    signal?.throwIfAborted();
    if (isDiskFull(cause)) throw noRoom(cause, staging);
    throw new CheckpointError('unsupported_state', `Could not save the directory ${path}: ${messageOf(cause)}.`, {
      cause,
    });
  }
}
