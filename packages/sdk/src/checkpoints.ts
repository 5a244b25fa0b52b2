import type { Checkpoint, CostCurve, Page } from '@spotbatch/protocol';
import { openScope } from './call-scope.ts';
import { Calls } from './calls.ts';
import { route } from './route.ts';
import type { CallOptions } from './settings.ts';
import { idOf, type JobRef } from './task-map.ts';

export interface CheckpointPageOptions extends CallOptions {
  /** The number of units in a page: 50 by default, 500 at most. */
  limit?: number | undefined;
  /** The `next` of the previous page. */
  cursor?: string | null | undefined;
}

/** The checkpoints of a coordinator's jobs: `client.checkpoints`. */
export class Checkpoints extends Calls {
  /** One page of a job's checkpoints, by unit and newest first within one. It can be empty and still have a `next`. */
  async list(job: JobRef, { limit, cursor, ...options }: CheckpointPageOptions = {}): Promise<Page<Checkpoint>> {
    return this.send({ method: 'GET', path: route`/jobs/${idOf(job)}/checkpoints`, query: { limit, cursor } }, options);
  }

  /** A unit's checkpoints, newest first. There are up to three, and only the last one once the unit has succeeded. */
  async ofUnit(job: JobRef, index: number, options?: CallOptions): Promise<Checkpoint[]> {
    return this.items(route`/jobs/${idOf(job)}/units/${index}/checkpoints`, options);
  }

  /** What each interval would cost the job, with the one in use. */
  async curve(job: JobRef, options?: CallOptions): Promise<CostCurve> {
    return this.send({ method: 'GET', path: route`/jobs/${idOf(job)}/checkpoints/curve` }, options);
  }

  /** Drops the unit's checkpoints after number `sequence`, or with 0 all of them, and gives those that are left. */
  async rollBack(job: JobRef, index: number, sequence: number, options?: CallOptions): Promise<Checkpoint[]> {
    const path = route`/jobs/${idOf(job)}/units/${index}/checkpoints/rollback`;
    const body = JSON.stringify({ sequence });
    return (await this.send<Page<Checkpoint>>({ method: 'POST', path, body }, options)).items;
  }

  /** The bytes of one object of a unit's checkpoints, by its key. Compare them with its size and hash. */
  async *read(job: JobRef, index: number, key: string, options: CallOptions = {}): AsyncGenerator<Uint8Array, void> {
    const path = route`/jobs/${idOf(job)}/units/${index}/checkpoints/objects/${key.slice(key.lastIndexOf('/') + 1)}`;
    const { signal, close } = openScope(options, `a checkpoint of job ${idOf(job)}`);
    try {
      yield* this.connection.bytes({ method: 'GET', path, signal });
    } finally {
      close();
    }
  }
}
