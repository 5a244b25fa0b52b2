import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { fingerprintsOf } from '../items/occurrences.ts';
import { type JobRef, jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { Catalog } from './catalog.ts';

/** The most that one call writes, which keeps the script to a few milliseconds. */
const MOST_ITEMS = 4000;
const MOST_CHARACTERS = 512 * 1024;

/** Up to 1 MB of fingerprints. */
const CHUNKS_A_READ = 32;

const LONG_LINE = 300;
/** How long a chunk waits for the one ahead of it, which may be on its way through any coordinator. */
const TURN_MS = 1000;

const REFUSALS = {
  gap: 'leaves a gap. Send the chunks in order; an upload that is left alone for an hour is deleted',
  differs: 'differs from what was sent for that offset before. Start a new upload',
  closed: 'comes after the upload was used or deleted. Start a new upload',
};

const uploadKey = (job: JobRef, upload: string): string => `${jobKey(job)}:upload:${upload}`;

export const isSameJson = (a: string, b: string): boolean => a === b || isDeepStrictEqual(JSON.parse(a), JSON.parse(b));

/** Items on their way in. They are stored beside the job's keys, and the job is created only once they are all there. */
export class Uploads {
  readonly #connection: Connection;
  readonly #catalog: Catalog;

  constructor(connection: Connection, catalog: Catalog) {
    this.#connection = connection;
    this.#catalog = catalog;
  }

  /** A chunk of a list that is sent ahead of its job. `items` are JSON texts of one line each, from number `offset`. */
  async append(job: JobRef, upload: string, offset: number, items: string[]): Promise<void> {
    await Promise.all([this.#catalog.intend({ job, token: upload }), this.#waitForTurn(job, upload, offset)]);
    // Hashing each chunk as it comes leaves little to do at the submission, however long the list is.
    await this.#write(job, upload, offset, items, fingerprintsOf);
  }

  /** A whole list that came with its job. */
  async put(job: JobRef, upload: string, items: string[]): Promise<void> {
    await this.#catalog.intend({ job, token: upload });
    await this.#write(job, upload, 0, items);
  }

  /** Notes are lines too, and are stored like a second upload that is deleted with the first. */
  async writeNotes(job: JobRef, upload: string, count: number, noteOf: (index: number) => string): Promise<void> {
    for (let first = 0; first < count; first += MOST_ITEMS) {
      const notes = Array.from({ length: Math.min(MOST_ITEMS, count - first) }, (_, at) => noteOf(first + at));
      await this.#write(job, `${upload}:notes`, first, notes);
    }
  }

  /** Whether the upload holds `count` items, and no job runs on it yet. */
  async isReady(job: JobRef, upload: string, count: number): Promise<boolean> {
    const { client } = this.#connection;
    const [used, [stored, dropped]] = await Promise.all([
      client.hget(jobKey(job), 'upload'),
      client.hmget(uploadKey(job, upload), 'count', 'dropped'),
    ]);
    return used !== upload && Number(stored) === count && !dropped;
  }

  /** The first `count` items, in pages. */
  async *read(job: JobRef, upload: string, count: number): AsyncGenerator<string[]> {
    for (let first = 0; first < count; ) {
      const items = await this.#readPage(job, upload, first);
      if (items.length === 0) {
        throw new SpotbatchError(
          'unavailable',
          `The items of job "${job.id}" were deleted while they were read. Try again.`,
        );
      }
      first += items.length;
      yield items;
    }
  }

  /** What `append` stored of each chunk, in order. They are deleted when the job is created. */
  async *fingerprints(job: JobRef, upload: string): AsyncGenerator<Buffer> {
    const key = `${uploadKey(job, upload)}:fingerprints`;
    for (let first = 0; ; first += CHUNKS_A_READ) {
      const chunks = await this.#connection.client.lrangeBuffer(key, first, first + CHUNKS_A_READ - 1);
      yield* chunks;
      if (chunks.length < CHUNKS_A_READ) return;
    }
  }

  /** Deletes an upload, unless a job runs on it. Returns whether it is gone. */
  async drop(job: JobRef, upload: string): Promise<boolean> {
    for (;;) {
      const reply = await this.#connection.run<'done' | 'more' | 'used'>('drop-upload', jobKey(job), [upload]);
      if (reply !== 'more') return reply === 'done';
    }
  }

  /** Deletes an upload and its intent, for a client that gives up. */
  async abandon(job: JobRef, upload: string): Promise<void> {
    if (await this.drop(job, upload)) await this.#catalog.dropIntent({ job, token: upload });
  }

  /** Whether both uploads hold the same `count` items. */
  async areSame(job: JobRef, one: string, other: string, count: number): Promise<boolean> {
    for (let first = 0; one !== other && first < count; ) {
      const [ours, theirs] = await Promise.all([this.#readPage(job, one, first), this.#readPage(job, other, first)]);
      const size = Math.min(ours.length, theirs.length);
      if (size === 0 || !ours.slice(0, size).every((item, at) => isSameJson(item, theirs[at] as string))) return false;
      first += size;
    }
    return true;
  }

  #readPage(job: JobRef, upload: string, first: number): Promise<string[]> {
    return this.#connection.run('read-items', jobKey(job), [upload, first, MOST_ITEMS]);
  }

  async #write(job: JobRef, upload: string, offset: number, items: string[], fingerprint?: typeof fingerprintsOf) {
    for (let from = 0, to = 0; from < items.length; from = to) {
      let size = 0;
      for (; to < items.length && to - from < MOST_ITEMS && size < MOST_CHARACTERS; to++) {
        size += (items[to] as string).length;
      }
      const some = items.slice(from, to);
      // An argument costs the client more than a short line costs Lua to cut out, and less than a long one.
      const lines = size > LONG_LINE * some.length ? some : [Buffer.from(some.join('\n'))];
      const args = [upload, offset + from, fingerprint?.(some) ?? '', ...lines];
      const reply = await this.#connection.durably(jobKey(job), () =>
        this.#connection.run<'ok' | keyof typeof REFUSALS>('append-items', jobKey(job), args),
      );
      if (reply !== 'ok') {
        throw new SpotbatchError('conflict', `The chunk at offset ${offset} of upload "${upload}" ${REFUSALS[reply]}.`);
      }
    }
  }

  async #waitForTurn(job: JobRef, upload: string, offset: number): Promise<void> {
    for (let pauseMs = 1, waitedMs = 0; offset > 0 && waitedMs < TURN_MS; waitedMs += pauseMs++) {
      if (Number(await this.#connection.client.hget(uploadKey(job, upload), 'count')) >= offset) return;
      await sleep(pauseMs);
    }
  }
}
