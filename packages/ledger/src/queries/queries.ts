import type { FailureGroup, JobStatus, Page, UnitDetail, UnitState } from '@spotbatch/protocol';
import type { JobFilter } from '../jobs/catalog.ts';
import { requireJob } from '../jobs/stored-job.ts';
import type { JobRef } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { type LiveJob, takeCensus } from './census.ts';
import { describeJob, listJobs } from './status.ts';
import { readFailures, readUnit, resultLines } from './units.ts';

/** The ledger's face for reading. A job that does not exist is a `not_found` error. */
export class Queries {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async status(ref: JobRef): Promise<JobStatus> {
    return describeJob(this.#parts, await requireJob(this.#parts.connection, ref));
  }

  list(filter: JobFilter, limit: number, cursor?: string): Promise<Page<JobStatus>> {
    return listJobs(this.#parts, filter, limit, cursor);
  }

  census(): Promise<LiveJob[]> {
    return takeCensus(this.#parts);
  }

  async results(ref: JobRef, from: number, state?: UnitState): Promise<AsyncIterable<string>> {
    const { connection } = this.#parts;
    return resultLines(connection, await requireJob(connection, ref), from, state);
  }

  async unit(ref: JobRef, index: number): Promise<UnitDetail> {
    const { connection } = this.#parts;
    return readUnit(connection, await requireJob(connection, ref), index);
  }

  async failures(ref: JobRef): Promise<FailureGroup[]> {
    const { connection } = this.#parts;
    return readFailures(connection, await requireJob(connection, ref));
  }
}
