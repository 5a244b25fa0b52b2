import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { copyFile, link, mkdir, open, readdir, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '@spotbatch/protocol';
import pRetry from 'p-retry';
import { inParallel } from '../cancellation.ts';
import { CheckpointError, errnoOf, isDiskFull } from '../errors.ts';
import { readChunks } from '../hashing.ts';
import {
  type Listed,
  noSuchObject,
  type Sink,
  type Source,
  type Store,
  type StoreConfig,
  UNFINISHED_PAGE,
  type Unfinished,
} from './store.ts';

/** Separates a key from the id of a write to it that has not been renamed into place. */
const PARTIAL = '~partial-';

const isAbsent = (error: unknown) => errnoOf(error) === 'ENOENT';

function ignoreAbsent(error: unknown): undefined {
  if (!isAbsent(error)) throw error;
}

async function sync(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

/** A file for each object. Several machines can share it over a network file system. */
export class DirectoryStore implements Store {
  readonly url: string;
  readonly config: StoreConfig;
  readonly #root: string;

  constructor(root: string) {
    this.#root = resolve(root);
    this.url = pathToFileURL(this.#root).href;
    this.config = { url: this.url, options: {} };
  }

  put(key: string, source: Source, signal?: AbortSignal): Promise<void> {
    const fill = (partial: string) =>
      source instanceof Uint8Array
        ? writeFile(partial, source, { signal })
        : writeFile(partial, readChunks(source.path, signal));
    return this.#guard('write', key, signal, () => this.#place(key, fill));
  }

  copy(from: Listed, toKey: string, signal?: AbortSignal): Promise<void> {
    // Objects never change, so a second name is as good as a copy. Not every file system has links.
    const source = this.#path(from.key);
    const fill = (partial: string) =>
      link(source, partial).catch(() => copyFile(source, partial, constants.COPYFILE_FICLONE));
    return this.#guard('copy', from.key, signal, () => this.#place(toKey, fill));
  }

  get(key: string, sink: Sink, signal?: AbortSignal): Promise<number> {
    return this.#guard('read', key, signal, async () => {
      let offset = 0;
      for await (const chunk of readChunks(this.#path(key), signal)) {
        await sink(chunk, offset);
        offset += chunk.length;
      }
      return offset;
    });
  }

  list(prefix: string, { after = '', limit = Number.POSITIVE_INFINITY } = {}, signal?: AbortSignal): Promise<Listed[]> {
    return this.#guard('list', prefix, signal, async () => {
      const listed: Listed[] = [];
      for await (const key of this.#walk(prefix, after)) {
        const found = key.includes(PARTIAL) ? undefined : await stat(this.#path(key)).catch(ignoreAbsent);
        if (found && listed.push({ key, size: found.size }) >= limit) break;
      }
      return listed;
    });
  }

  async folders(prefix: string): Promise<string[]> {
    const names = await this.#guard('list', prefix, undefined, () => this.#names(prefix));
    return names.filter((name) => name.endsWith('/')).map((name) => name.slice(0, -1));
  }

  delete(keys: string[], signal?: AbortSignal): Promise<void> {
    return this.#guard('delete', keys[0] ?? '', signal, async () => {
      const paths = keys.map((key) => this.#path(key));
      await inParallel(paths, 4, signal, (path) => rm(path, { force: true }));
      for (const folder of new Set(paths.map((path) => dirname(path)))) await this.#removeIfEmpty(folder);
    });
  }

  unfinished(prefix: string, afterKey = ''): Promise<Unfinished[]> {
    return this.#guard('list', prefix, undefined, async () => {
      const writes: Unfinished[] = [];
      for await (const name of this.#walk(prefix, afterKey)) {
        const [key = '', id] = name.split(PARTIAL);
        if (id && key > afterKey && writes.push({ key, id }) >= UNFINISHED_PAGE) break;
      }
      return writes;
    });
  }

  abandon({ key, id }: Unfinished): Promise<void> {
    return this.delete([key + PARTIAL + id]);
  }

  close(): void {}

  #path(key: string): string {
    if (key.split(/[/\\]/).includes('..')) throw new CheckpointError('damaged', `${key} is not a key in ${this.url}.`);
    return join(this.#root, key);
  }

  async #place(key: string, fill: (partial: string) => Promise<void>): Promise<void> {
    const path = this.#path(key);
    const partial = path + PARTIAL + randomUUID();
    let firstMade: string | undefined;
    const begin = async () => {
      firstMade = await mkdir(dirname(path), { recursive: true });
      await fill(partial);
    };
    try {
      // A delete elsewhere removes folders that it finds empty, and this one is empty until the file is in it.
      await pRetry(begin, { retries: 5, minTimeout: 1, shouldRetry: ({ error }) => isAbsent(error) });
      await sync(partial);
      await rename(partial, path);
    } catch (error) {
      await this.delete([partial.slice(this.#root.length)]).catch(() => {});
      throw error;
    }
    // Renaming one name of a file onto another, as a repeated copy does, leaves both.
    await rm(partial, { force: true });
    // A name is durable only once its folder is. Another writer may have made these folders and not yet synced them.
    const top = firstMade && firstMade.length <= this.#root.length ? dirname(firstMade) : this.#root;
    for (let folder = path; folder !== top; ) {
      folder = dirname(folder);
      await sync(folder);
    }
  }

  async #removeIfEmpty(folder: string): Promise<void> {
    if (folder.length <= this.#root.length) return;
    await rmdir(folder).then(
      () => this.#removeIfEmpty(dirname(folder)),
      () => {},
    );
  }

  /** Folders end in `/`, which makes a walk come out in key order. */
  async #names(prefix: string): Promise<string[]> {
    const entries = (await readdir(this.#path(prefix), { withFileTypes: true }).catch(ignoreAbsent)) ?? [];
    return entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)).sort();
  }

  async *#walk(prefix: string, after: string): AsyncGenerator<string> {
    for (const name of await this.#names(prefix)) {
      const key = prefix + name;
      if (!key.endsWith('/')) {
        if (key > after) yield key;
      } else if (key > after || after.startsWith(key)) yield* this.#walk(key, after);
    }
  }

  async #guard<Value>(verb: string, key: string, signal: AbortSignal | undefined, call: () => Promise<Value>) {
    try {
      signal?.throwIfAborted();
      return await call();
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof CheckpointError) throw cause;
      const failed = `Could not ${verb} ${key} in ${this.url}: ${messageOf(cause)}.`;
      if (isDiskFull(cause)) throw new CheckpointError('full', `${failed} Free some space there.`, { cause });
      if (['EACCES', 'EPERM', 'EROFS'].includes(errnoOf(cause) ?? '')) {
        throw new CheckpointError('forbidden', `${failed} Let this user read and write that directory.`, { cause });
      }
      if (!isAbsent(cause) && errnoOf(cause) !== 'ENOTDIR') throw new CheckpointError('unreachable', failed, { cause });
      // With no directory at all, the volume is more likely unmounted than the object lost.
      const root = await stat(this.#root).catch(() => undefined);
      if (root?.isDirectory() && isAbsent(cause)) {
        throw verb === 'write' ? new CheckpointError('unreachable', failed, { cause }) : noSuchObject(this.url, key);
      }
      throw new CheckpointError('misconfigured', `${failed} Check that it is a directory, and mounted.`, { cause });
    }
  }
}
