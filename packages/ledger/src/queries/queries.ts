import type {
  AttemptSaves,
  FailureGroup,
  JobSample,
  JobStatus,
  Page,
  UnitDetail,
  UnitMap,
  UnitState,
} from '@spotbatch/protocol';
import { summariseCheckpoints } from '../checkpoints/summary.ts';
import type { Catalog, JobFilter } from '../jobs/catalog.ts';
import { requireJob, type StoredJob } from '../jobs/stored-job.ts';
import type { JobRef } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import { listJobs } from './job-list.ts';
import { type LiveJob, readLiveJobs } from './live-jobs.ts';
import { readFailures, readUnit, resultLines } from './units.ts';
import { readSamples, readSaves, readUnitMap } from './views.ts';

/** Reads for people and for monitoring. A job that does not exist is a `not_found` error. */
export class Queries {
  readonly #connection: Connection;
  readonly #catalog: Catalog;

  constructor(connection: Connection, catalog: Catalog) {
    this.#connection = connection;
    this.#catalog = catalog;
  }

  list(filter: JobFilter, limit: number, cursor?: string): Promise<Page<StoredJob>> {
    return listJobs(this.#connection, this.#catalog, filter, limit, cursor);
  }

  liveJobs(): Promise<LiveJob[]> {
    return readLiveJobs(this.#connection, this.#catalog);
  }

  async results(ref: JobRef, from: number, state?: UnitState): Promise<AsyncIterable<string>> {
    return resultLines(this.#connection, await requireJob(this.#connection, ref), from, state);
  }

  async unit(ref: JobRef, index: number): Promise<UnitDetail> {
    return readUnit(this.#connection, await requireJob(this.#connection, ref), index);
  }

  async failures(ref: JobRef): Promise<FailureGroup[]> {
    return readFailures(this.#connection, await requireJob(this.#connection, ref));
  }

  checkpointSummary(job: StoredJob): Promise<JobStatus['checkpoints']> {
    return summariseCheckpoints(this.#connection, job);
  }

  unitMap(ref: JobRef, from: number, to?: number): Promise<UnitMap> {
    return readUnitMap(this.#connection, ref, from, to);
  }

  samples(ref: JobRef): Promise<JobSample[]> {
    return readSamples(this.#connection, ref);
  }

  saves(ref: JobRef, index: number): Promise<AttemptSaves[]> {
    return readSaves(this.#connection, ref, index);
  }
}
