import type { AttemptSaves, JobSample, UnitMap } from '@spotbatch/protocol';
import { Calls } from './calls.ts';
import { route } from './route.ts';
import type { CallOptions } from './settings.ts';
import { idOf, type JobRef } from './task-map.ts';

export interface MapOptions extends CallOptions {
  /** The first index. Default 0. */
  from?: number | undefined;
  /** The index after the last. Default: the job's completions. */
  to?: number | undefined;
}

/** Summaries of a job for charts, each of a bounded size however large or old the job is: `client.views`. */
export class Views extends Calls {
  /** Units counted by state, in at most 1,000 cells of neighbours. */
  async map(job: JobRef, { from, to, ...options }: MapOptions = {}): Promise<UnitMap> {
    return this.send({ method: 'GET', path: route`/jobs/${idOf(job)}/map`, query: { from, to } }, options);
  }

  /** Width and progress over time, oldest first. The last sample is the job as it is now, or as it ended. */
  async samples(job: JobRef, options?: CallOptions): Promise<JobSample[]> {
    return this.items(route`/jobs/${idOf(job)}/samples`, options);
  }

  /** When each of a unit's latest attempts committed checkpoints, pruned ones included. */
  async saves(job: JobRef, index: number, options?: CallOptions): Promise<AttemptSaves[]> {
    return this.items(route`/jobs/${idOf(job)}/units/${index}/saves`, options);
  }
}
