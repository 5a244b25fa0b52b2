import type { AttemptSaves, JobSample, Page, UnitMap } from '@spotbatch/protocol';
import { inScope } from './call-scope.ts';
import type { Connection } from './connection.ts';
import { type Query, route } from './route.ts';
import type { CallOptions } from './settings.ts';
import { idOf, type JobRef } from './task-map.ts';

export interface MapOptions extends CallOptions {
  /** The first index. Default 0. */
  from?: number | undefined;
  /** The index after the last. Default: the job's completions. */
  to?: number | undefined;
}

/** Pictures of a job, each of a bounded size however large or old the job is: `client.views`. */
export class Views {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Units counted by state, in at most 1,000 cells of neighbours. */
  async map(job: JobRef, { from, to, ...options }: MapOptions = {}): Promise<UnitMap> {
    return this.#read(route`/jobs/${idOf(job)}/map`, options, { from, to });
  }

  /** Width and progress over time, oldest first. The last sample is the job as it is now, or as it ended. */
  async samples(job: JobRef, options?: CallOptions): Promise<JobSample[]> {
    return (await this.#read<Page<JobSample>>(route`/jobs/${idOf(job)}/samples`, options)).items;
  }

  /** When each of a unit's latest attempts committed checkpoints, pruned ones included. */
  async saves(job: JobRef, index: number, options?: CallOptions): Promise<AttemptSaves[]> {
    return (await this.#read<Page<AttemptSaves>>(route`/jobs/${idOf(job)}/units/${index}/saves`, options)).items;
  }

  #read<Answer>(path: string, options: CallOptions = {}, query?: Query): Promise<Answer> {
    return inScope(options, 'the coordinator', (signal) =>
      this.#connection.json({ method: 'GET', path, query, signal }),
    );
  }
}
