import { readFile } from 'node:fs/promises';
import { type Listed, noSuchObject, type Sink, type Source, type Store, type Unfinished } from './store.ts';

/** For running a task with no services. */
export class MemoryStore implements Store {
  readonly url = 'memory:';
  readonly #objects = new Map<string, Uint8Array>();

  async put(key: string, source: Source, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    this.#objects.set(key, source instanceof Uint8Array ? new Uint8Array(source) : await readFile(source.path));
  }

  async copy(from: Listed, toKey: string): Promise<void> {
    this.#objects.set(toKey, this.#find(from.key));
  }

  async get(key: string, sink: Sink): Promise<number> {
    const bytes = this.#find(key);
    await sink(bytes, 0);
    return bytes.length;
  }

  async list(prefix: string, { after = '', limit = Number.POSITIVE_INFINITY } = {}): Promise<Listed[]> {
    const keys = [...this.#objects.keys()].filter((key) => key.startsWith(prefix) && key > after).sort();
    return keys.slice(0, limit).map((key) => ({ key, size: this.#find(key).length }));
  }

  async folders(prefix: string): Promise<string[]> {
    const below = (await this.list(prefix)).map(({ key }) => key.slice(prefix.length).split('/'));
    return [...new Set(below.flatMap((names) => (names.length > 1 ? names.slice(0, 1) : [])))];
  }

  async delete(keys: string[]): Promise<void> {
    for (const key of keys) this.#objects.delete(key);
  }

  async unfinished(): Promise<Unfinished[]> {
    return [];
  }

  async abandon(): Promise<void> {}

  close(): void {}

  #find(key: string): Uint8Array {
    const bytes = this.#objects.get(key);
    if (!bytes) throw noSuchObject(this.url, key);
    return bytes;
  }
}
