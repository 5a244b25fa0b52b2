import type {
  FailureGroup,
  Identity,
  JobState,
  JobStatus,
  Page,
  UnitDetail,
  UnitResult,
  UnitState,
  WorkerStatus,
} from '@spotbatch/protocol';
import { hasEnded } from '@spotbatch/protocol/states';
import { Audit, Teams, Webhooks } from './admin.ts';
import { inScope, openScope } from './call-scope.ts';
import { Checkpoints } from './checkpoints.ts';
import { type Call, Connection } from './connection.ts';
import { Encoder } from './encoder.ts';
import { type Query, route } from './route.ts';
import { Schedules } from './schedules.ts';
import { type CallOptions, type ClientOptions, checkMilliseconds } from './settings.ts';
import { type Submitter, submit } from './submit.ts';
import { type Submitted, submitAll } from './submit-all.ts';
import {
  type AnyTasks,
  type ItemOf,
  idOf,
  type Job,
  type JobRef,
  type ResultOf,
  type Spec,
  type TaskName,
} from './task-map.ts';
import { Views } from './views.ts';

/**
 * How long the coordinator may hold a request for a job's status. It is shorter than the idle limits of common proxies.
 */
const LONGEST_POLL_MS = 25_000;
const WATCH_INTERVAL_MS = 500;
const THE_COORDINATOR = 'the coordinator';

export interface JobFilter {
  /** A job matches if it is in any one of these states. */
  state?: JobState | readonly JobState[] | undefined;
  task?: string | undefined;
  /** A job matches if it has all of these labels. */
  labels?: Record<string, string> | undefined;
  schedule?: string | undefined;
  /** Terms, parted by spaces. Each must match from the start of a word in the id, the task or the labels. */
  search?: string | undefined;
  /** The size of a page: 50 by default, 500 at most. */
  limit?: number | undefined;
  /** The `next` of the previous page. */
  cursor?: string | null | undefined;
}

export interface WatchOptions extends CallOptions {
  /** How often to look for a change. Default 500 ms. The end of the job is seen at once. */
  intervalMs?: number | undefined;
}

export interface ResultsOptions extends CallOptions {
  state?: UnitState | undefined;
  /** The first index. */
  from?: number | undefined;
}

export interface ControlOptions extends CallOptions {
  /** Leaves the job alone if a retry has reopened it since this generation. */
  generation?: number | undefined;
}

export interface RetryOptions extends ControlOptions {
  retryBudget?: number | undefined;
}

type ResultLine<Task> = UnitResult<ItemOf<Task>, ResultOf<Task>>;

/** A client of one coordinator. `Tasks` maps each task's name to the types of its item, params and result. */
export class Spotbatch<Tasks = AnyTasks> {
  readonly checkpoints: Checkpoints;
  readonly schedules: Schedules<Tasks>;
  readonly views: Views;
  readonly teams: Teams;
  readonly webhooks: Webhooks;
  readonly audit: Audit;
  readonly #connection: Connection;
  readonly #submitter: Submitter;

  constructor(options: ClientOptions = {}) {
    this.#connection = new Connection(options);
    const encoder = new Encoder(options.allowLargeNumbers);
    this.#submitter = { connection: this.#connection, encoder };
    this.checkpoints = new Checkpoints(this.#connection);
    this.teams = new Teams(this.#connection);
    this.webhooks = new Webhooks(this.#connection);
    this.audit = new Audit(this.#connection);
    this.schedules = new Schedules(this.#connection, encoder);
    this.views = new Views(this.#connection);
  }

  get url(): string {
    return this.#connection.url;
  }

  /** Resolves once the job is stored, not when it has run. */
  submit<Name extends TaskName<Tasks>>(spec: Spec<Tasks, Name>, options: CallOptions = {}): Promise<Job<Name>> {
    const work = (signal: AbortSignal | undefined) => submit(this.#submitter, spec as Spec, signal);
    return inScope(options, 'the job to be submitted', work) as Promise<Job<Name>>;
  }

  /** Submits many small jobs in few requests. Gives each job's status or refusal, in order. */
  submitAll<Name extends TaskName<Tasks>>(
    specs: readonly Spec<Tasks, Name>[],
    options: CallOptions = {},
  ): Promise<Submitted<Job<Name>>[]> {
    const work = (signal: AbortSignal | undefined) => submitAll(this.#submitter, specs as readonly Spec[], signal);
    return inScope(options, 'the jobs to be submitted', work) as Promise<Submitted<Job<Name>>[]>;
  }

  async get<Name extends TaskName<Tasks>>(job: JobRef<Name>, options?: CallOptions): Promise<Job<Name>> {
    return this.#read(route`/jobs/${idOf(job)}`, options);
  }

  /** One page of jobs, newest first. */
  async list({ labels = {}, ...filter }: JobFilter = {}, options?: CallOptions): Promise<Page<JobStatus>> {
    const label = Object.entries(labels).map(([name, value]) => `${name}=${value}`);
    return this.#read(route`/jobs`, options, { ...filter, label });
  }

  /** Every job that matches, newest first, fetched a page at a time. */
  async *jobs(filter: JobFilter = {}, options: CallOptions = {}): AsyncGenerator<JobStatus, void> {
    const { signal, close } = openScope(options, 'the list of jobs');
    try {
      let { cursor } = filter;
      do {
        const page = await this.list({ ...filter, cursor }, { signal });
        yield* page.items;
        cursor = page.next;
      } while (cursor);
    } finally {
      close();
    }
  }

  /** Resolves with the final status, whether the job finished, failed or was cancelled. */
  async wait<Name extends TaskName<Tasks>>(job: JobRef<Name>, options: CallOptions = {}): Promise<Job<Name>> {
    return inScope(options, `job ${idOf(job)} to end`, async (signal) => {
      for (;;) {
        const status = await this.#poll(job, LONGEST_POLL_MS, signal);
        if (hasEnded(status.state)) return status;
      }
    });
  }

  /** The status now, then each time that it has changed, up to and including the final one. */
  async *watch<Name extends TaskName<Tasks>>(
    job: JobRef<Name>,
    options: WatchOptions = {},
  ): AsyncGenerator<Job<Name>, void> {
    checkMilliseconds('intervalMs', options.intervalMs);
    const intervalMs = Math.min(Math.ceil(options.intervalMs ?? WATCH_INTERVAL_MS), LONGEST_POLL_MS);
    const { signal, close } = openScope(options, `job ${idOf(job)} to end`);
    try {
      for (let previous = ''; ; ) {
        const status = await this.#poll(job, previous ? intervalMs : 0, signal);
        const [text, isFinal] = [JSON.stringify(status), hasEnded(status.state)];
        if (text !== previous) yield status;
        if (isFinal) return;
        previous = text;
      }
    } finally {
      close();
    }
  }

  /** Units in order of index, as they stand now. A broken stream goes on where it stopped. */
  async *results<Name extends TaskName<Tasks>>(
    job: JobRef<Name>,
    options: ResultsOptions = {},
  ): AsyncGenerator<ResultLine<Tasks[Name]>, void> {
    const path = route`/jobs/${idOf(job)}/results`;
    const { signal, close } = openScope(options, `the results of job ${idOf(job)}`);
    let { from } = options;
    const rest = (): Call => ({ method: 'GET', path, query: { state: options.state, from }, signal });
    try {
      for await (const units of this.#connection.lines<ResultLine<Tasks[Name]>>(rest)) {
        for (const unit of units) {
          signal?.throwIfAborted();
          from = unit.index + 1;
          yield unit;
        }
      }
    } finally {
      close();
    }
  }

  /** One unit, with its latest attempts, progress and output. */
  async unit<Name extends TaskName<Tasks>>(
    job: JobRef<Name>,
    index: number,
    options?: CallOptions,
  ): Promise<Omit<UnitDetail, 'item' | 'result'> & ResultLine<Tasks[Name]>> {
    return this.#read(route`/jobs/${idOf(job)}/units/${index}`, options);
  }

  /** Failed attempts, grouped by cause. */
  async failures(job: JobRef, options?: CallOptions): Promise<FailureGroup[]> {
    return (await this.#read<Page<FailureGroup>>(route`/jobs/${idOf(job)}/failures`, options)).items;
  }

  /** Cancels a job. The job is `stopping` until its last attempt has gone: `wait` for it to see `cancelled`. */
  cancel(job: JobRef, options?: ControlOptions): Promise<JobStatus> {
    return this.#control(job, 'cancel', options);
  }

  /** Running attempts save a checkpoint and leave; nothing starts until `resume`. */
  pause(job: JobRef, options?: ControlOptions): Promise<JobStatus> {
    return this.#control(job, 'pause', options);
  }

  resume(job: JobRef, options?: ControlOptions): Promise<JobStatus> {
    return this.#control(job, 'resume', options);
  }

  setWidth(job: JobRef, width: number, options?: ControlOptions): Promise<JobStatus> {
    return this.#control(job, 'width', options, { width });
  }

  /** Reopens a failed or cancelled job with a fresh budget. Only what has not succeeded runs again. */
  retry(job: JobRef, options?: RetryOptions): Promise<JobStatus> {
    return this.#control(job, 'retry', options, { retryBudget: options?.retryBudget });
  }

  /** Whose token this is. */
  async me(options?: CallOptions): Promise<Identity> {
    return this.#read(route`/me`, options);
  }

  async workers(options?: CallOptions): Promise<WorkerStatus[]> {
    return (await this.#read<Page<WorkerStatus>>(route`/workers`, options)).items;
  }

  /** Tells a worker to hand its units back and exit. */
  async drain(workerId: string, options?: CallOptions): Promise<WorkerStatus> {
    return this.#write(route`/workers/${workerId}/drain`, options, {});
  }

  #poll<Name extends string>(job: JobRef<Name>, waitMs: number, signal: AbortSignal | undefined): Promise<Job<Name>> {
    const path = route`/jobs/${idOf(job)}`;
    return this.#connection.json({
      method: 'GET',
      path,
      query: { waitMs },
      longPollMs: waitMs,
      retriesWithoutLimit: true,
      signal,
    });
  }

  async #control(job: JobRef, action: string, options: ControlOptions = {}, fields = {}): Promise<JobStatus> {
    return this.#write(route`/jobs/${idOf(job)}/${action}`, options, { generation: options.generation, ...fields });
  }

  #read<Answer>(path: string, options: CallOptions = {}, query?: Query): Promise<Answer> {
    return inScope(options, THE_COORDINATOR, (signal) => this.#connection.json({ method: 'GET', path, query, signal }));
  }

  #write<Answer>(path: string, options: CallOptions = {}, fields: object): Promise<Answer> {
    const body = JSON.stringify(fields);
    return inScope(options, THE_COORDINATOR, (signal) => this.#connection.json({ method: 'POST', path, body, signal }));
  }
}
