import { randomUUID } from 'node:crypto';
import type { CheckpointPace } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { Catalog } from '../jobs/catalog.ts';
import { noSuchJob, requireJob, type StoredJob } from '../jobs/stored-job.ts';
import { entryOf, type JobRef, jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { Reference } from './attempt-checkpoints.ts';
import { summariseCheckpoints } from './summary.ts';

const PAGE = 500;

/** What the ledger holds of one unit, read in one step. */
export interface UnitCheckpoints<Ref> {
  /** Newest first. A unit that has succeeded has only its last. */
  kept: Ref[];
  /** The key of its latest save, even if that was dropped. */
  latestKey: string | null;
  succeeded: boolean;
  /** The fence of its live attempt: null if there is none, and undefined if there is one that has not used checkpoints yet. */
  fence: number | null | undefined;
}

const REFUSALS = {
  succeeded: 'has succeeded, and never runs again',
  running: 'is running. Pause the job, roll back once the attempt has left, and then resume it',
};

/** The references to a job's checkpoints: reading them, rolling them back, and noting that the store was cleaned. */
export class JobCheckpoints {
  readonly #connection: Connection;
  readonly #catalog: Catalog;

  constructor(connection: Connection, catalog: Catalog) {
    this.#connection = connection;
    this.#catalog = catalog;
  }

  /** The terms of the job's interval, as an attempt last measured them. */
  async pace(ref: JobRef): Promise<CheckpointPace | null> {
    return (await summariseCheckpoints(this.#connection, await requireJob(this.#connection, ref)))?.latest ?? null;
  }

  /** Up to `most` of the units that have checkpoints, in order. There can be a `next` although none was found. */
  async units(job: JobRef, from: number, most: number): Promise<{ units: number[]; next: number | null }> {
    const [units, next] = await this.#connection.run<[number[], number]>('checkpoint-units', jobKey(job), [from, most]);
    return { units, next: next < 0 ? null : next };
  }

  /** As `read`, but the answer has reached any replicas, so objects may be deleted on the strength of it. */
  readDurably<Ref extends Reference>(job: StoredJob, units: number[]): Promise<Map<number, UnitCheckpoints<Ref>>> {
    return this.#connection.durably(jobKey(job), () => this.read<Ref>(job, units));
  }

  async read<Ref extends Reference>(job: StoredJob, units: number[]): Promise<Map<number, UnitCheckpoints<Ref>>> {
    const connection = this.#connection;
    const found = new Map<number, UnitCheckpoints<Ref>>();
    for (let from = 0; from < units.length; from += PAGE) {
      const page = units.slice(from, from + PAGE);
      type UnitReply = [string[], number, number, string | null];
      const reply = await connection.run<'missing' | UnitReply[]>('checkpoint-read', jobKey(job), [
        job.incarnation,
        ...page,
      ]);
      if (reply === 'missing') throw noSuchJob(job);
      for (const [at, [lines, succeeded, fence, latestKey]] of reply.entries()) {
        const kept = lines.slice(0, succeeded ? 1 : undefined).map((line) => JSON.parse(line));
        found.set(page[at] as number, {
          kept,
          latestKey,
          succeeded: succeeded === 1,
          fence: fence < 0 ? undefined : fence || null,
        });
      }
    }
    return found;
  }

  /** Gives a unit with no live attempt a list that begins with a committed save which the ledger had forgotten. */
  async adopt<Ref extends Reference>(job: StoredJob, index: number, kept: Ref[]): Promise<void> {
    const connection = this.#connection;
    const lines = kept.map((ref) => JSON.stringify(ref));
    await connection.run('checkpoint-adopt', jobKey(job), [job.incarnation, index, ...lines]);
    await this.#catalog.visitWithin(entryOf(job), 0);
  }

  /** Makes checkpoint `sequence` the unit's newest. With 0 the unit starts again from nothing. */
  async rollBack(ref: JobRef, index: number, sequence: number, request: string = randomUUID()): Promise<void> {
    const connection = this.#connection;
    type Reply = 'ok' | 'missing' | 'no_checkpoint' | keyof typeof REFUSALS;
    const reply = await connection.durably(jobKey(ref), () =>
      connection.run<Reply>('checkpoint-rollback', jobKey(ref), [`rollback ${request}`, index, sequence]),
    );
    const unit = `Unit ${index} of job "${ref.id}"`;
    if (reply === 'missing') throw noSuchJob(ref);
    if (reply === 'no_checkpoint') {
      throw new SpotbatchError(
        'not_found',
        `${unit} has no checkpoint${sequence ? ` ${sequence}` : ''}. List those that it has.`,
      );
    }
    if (reply !== 'ok') throw new SpotbatchError('wrong_state', `${unit} ${REFUSALS[reply]}.`);
    await this.#catalog.visitWithin(entryOf(await requireJob(this.#connection, ref)), 0);
  }

  /** Notes that the store was cleaned for the job as it was read. A live job is due again in `againInMs`. */
  async markCleaned(job: StoredJob, againInMs: number): Promise<void> {
    await this.#connection.run('checkpoint-tidied', jobKey(job), [job.incarnation, job.tidyAt, Math.round(againInMs)]);
  }
}
