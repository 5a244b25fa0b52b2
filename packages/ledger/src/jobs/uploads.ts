import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type JobRef, jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { Catalog } from './catalog.ts';

/** One call's share, which keeps the script to a few milliseconds. */
const MOST_ITEMS = 4000;
const MOST_CHARACTERS = 512 * 1024;

const LONG_LINE = 300;
/** How long a chunk waits for the one ahead of it, which may be on its way through any coordinator. */
const TURN_MS = 1000;

const REFUSALS = {
  gap: 'leaves a gap. Send the chunks in order; an upload that is left alone for an hour is deleted',
  differs: 'differs from what was sent for that offset before. Start a new upload',
  closed: 'comes after the upload was used or deleted. Start a new upload',
};

export const isSameJson = (a: string, b: string): boolean => a === b || isDeepStrictEqual(JSON.parse(a), JSON.parse(b));

/** Items on their way in. They are stored beside the job's keys, and the job is created only once they are all there. */
export class Uploads {
  readonly #connection: Connection;
  readonly #catalog: Catalog;

  constructor(connection: Connection, catalog: Catalog) {
    this.#connection = connection;
    this.#catalog = catalog;
  }

  /** `items` are JSON texts of one line each, the first of which is item number `offset`. */
  async append(job: JobRef, upload: string, offset: number, items: string[]): Promise<void> {
    await Promise.all([this.#catalog.intend({ job, token: upload }), this.#waitForTurn(job, upload, offset)]);
    for (let from = 0, to = 0; from < items.length; from = to) {
      let size = 0;
      for (; to < items.length && to - from < MOST_ITEMS && size < MOST_CHARACTERS; to++) {
        size += (items[to] as string).length;
      }
      const some = items.slice(from, to);
      // An argument costs the client more than a short line costs Lua to cut out, and less than a long one.
      const args = [upload, offset + from, ...(size > LONG_LINE * some.length ? some : [Buffer.from(some.join('\n'))])];
      const reply = await this.#connection.durably(jobKey(job), () =>
        this.#connection.run<'ok' | keyof typeof REFUSALS>('append-items', jobKey(job), args),
      );
      if (reply !== 'ok') {
        throw new SpotbatchError('conflict', `The chunk at offset ${offset} of upload "${upload}" ${REFUSALS[reply]}.`);
      }
    }
  }

  /** Deletes an upload, unless a job runs on it. Returns whether it is gone. */
  async drop(job: JobRef, upload: string): Promise<boolean> {
    for (;;) {
      const reply = await this.#connection.run<'done' | 'more' | 'used'>('drop-upload', jobKey(job), [upload]);
      if (reply !== 'more') return reply === 'done';
    }
  }

  /** For a client that gives up. */
  async abandon(job: JobRef, upload: string): Promise<void> {
    if (await this.drop(job, upload)) await this.#catalog.dropIntent({ job, token: upload });
  }

  /** Whether both uploads hold the same `count` items. */
  async areSame(job: JobRef, one: string, other: string, count: number): Promise<boolean> {
    const read = (upload: string, first: number) =>
      this.#connection.run<string[]>('read-items', jobKey(job), [upload, first, MOST_ITEMS]);
    for (let first = 0; one !== other && first < count; ) {
      const [ours, theirs] = await Promise.all([read(one, first), read(other, first)]);
      const size = Math.min(ours.length, theirs.length);
      if (size === 0 || !ours.slice(0, size).every((item, at) => isSameJson(item, theirs[at] as string))) return false;
      first += size;
    }
    return true;
  }

  async #waitForTurn(job: JobRef, upload: string, offset: number): Promise<void> {
    for (let pauseMs = 1, waitedMs = 0; offset > 0 && waitedMs < TURN_MS; waitedMs += pauseMs++) {
      if (Number(await this.#connection.client.hget(`${jobKey(job)}:upload:${upload}`, 'count')) >= offset) return;
      await sleep(pauseMs);
    }
  }
}
