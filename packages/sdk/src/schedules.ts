import type {
  BackfillPlan,
  BackfillRequest,
  DismissRequest,
  Gap,
  JobStatus,
  Page,
  PreviewRequest,
  ScheduleSpec,
  ScheduleStatus,
  TriggerRecord,
} from '@spotbatch/protocol';
import { Calls } from './calls.ts';
import type { Connection } from './connection.ts';
import type { Encoder } from './encoder.ts';
import { route } from './route.ts';
import type { CallOptions } from './settings.ts';
import type { AnyTasks, ItemOf, Spec, TaskName } from './task-map.ts';

export interface PageOptions extends CallOptions {
  /** The size of a page: 50 by default, 500 at most. */
  limit?: number | undefined;
  /** The `next` of the previous page. */
  cursor?: string | null | undefined;
}

/** A schedule's spec, whose job has the types of its task. */
export type Schedule<Tasks = AnyTasks, Name extends TaskName<Tasks> = TaskName<Tasks>> = Omit<ScheduleSpec, 'job'> & {
  job: Omit<Spec<Tasks, Name>, 'id' | 'after' | 'resumeFrom' | 'resumeBy' | 'items'> & {
    items?: readonly ItemOf<Tasks[Name]>[] | undefined;
  };
};

/** A coordinator's recurring jobs: `client.schedules`. */
export class Schedules<Tasks = AnyTasks> extends Calls {
  readonly #encoder: Encoder;

  constructor(connection: Connection, encoder: Encoder) {
    super(connection);
    this.#encoder = encoder;
  }

  /** Creates or changes a schedule. The same spec again changes nothing, so every deploy can call this. */
  async apply<Name extends TaskName<Tasks>>(
    spec: Schedule<Tasks, Name>,
    options?: CallOptions,
  ): Promise<ScheduleStatus> {
    // These throw for what JSON would drop or change on the way.
    const { params, items } = (spec.job ?? {}) as { params?: unknown; items?: unknown };
    this.#encoder.params(params ?? {});
    if (Array.isArray(items)) items.forEach(this.#encoder.item);
    return this.send({ method: 'PUT', path: route`/schedules/${spec.name}`, body: JSON.stringify(spec) }, options);
  }

  async get(name: string, options?: CallOptions): Promise<ScheduleStatus> {
    return this.send({ method: 'GET', path: route`/schedules/${name}` }, options);
  }

  /** One page of schedules, in order of name. */
  async list(options?: PageOptions): Promise<Page<ScheduleStatus>> {
    return this.#page(route`/schedules`, options);
  }

  /** Pauses a schedule. Its live runs go on. The periods that pass meanwhile become gaps. */
  async pause(name: string, options?: CallOptions): Promise<ScheduleStatus> {
    return this.#post(route`/schedules/${name}/pause`, {}, options);
  }

  /** Resumes a paused schedule. Triggers that fell within the pause do not fire. */
  async resume(name: string, options?: CallOptions): Promise<ScheduleStatus> {
    return this.#post(route`/schedules/${name}/resume`, {}, options);
  }

  /** Deletes a schedule with its history and gaps. Its live runs go on. */
  async delete(name: string, options?: CallOptions): Promise<void> {
    await this.send({ method: 'DELETE', path: route`/schedules/${name}` }, options);
  }

  /** Runs the latest complete period now. Fails with `exclusive_held` where the overlap rule leaves no room. */
  async run(name: string, options?: CallOptions): Promise<JobStatus> {
    return this.#post(route`/schedules/${name}/run`, {}, options);
  }

  /** The next triggers of a timing, as ISO instants. */
  async preview(timing: PreviewRequest, options?: CallOptions): Promise<string[]> {
    return (await this.#post<{ items: string[] }>(route`/schedules/preview`, timing, options)).items;
  }

  /** One page of what became of a schedule's triggers, newest first. */
  async triggers(name: string, options?: PageOptions): Promise<Page<TriggerRecord>> {
    return this.#page(route`/schedules/${name}/triggers`, options);
  }

  /** One page of a schedule's open gaps, oldest first. */
  async gaps(name: string, options?: PageOptions): Promise<Page<Gap>> {
    return this.#page(route`/schedules/${name}/gaps`, options);
  }

  /** Resolves once the backfill is stored. Its progress is in the schedule's status. */
  async backfill(name: string, request: BackfillRequest, options?: CallOptions): Promise<BackfillPlan> {
    return this.#post(route`/schedules/${name}/backfill`, request, options);
  }

  async cancelBackfill(name: string, options?: CallOptions): Promise<ScheduleStatus> {
    return this.#post(route`/schedules/${name}/backfill/cancel`, {}, options);
  }

  /** Closes the gaps in a range, or all, without running them. */
  async dismiss(name: string, range: DismissRequest, options?: CallOptions): Promise<ScheduleStatus> {
    return this.#post(route`/schedules/${name}/dismiss`, range, options);
  }

  #page<Item>(path: string, { limit, cursor, ...options }: PageOptions = {}): Promise<Page<Item>> {
    return this.send({ method: 'GET', path, query: { limit, cursor } }, options);
  }

  #post<Answer>(path: string, fields: object, options?: CallOptions): Promise<Answer> {
    return this.send({ method: 'POST', path, body: JSON.stringify(fields) }, options);
  }
}
