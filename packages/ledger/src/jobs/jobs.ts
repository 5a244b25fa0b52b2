import { randomUUID } from 'node:crypto';
import type { JobState, Reason } from '@spotbatch/protocol';
import { JobCheckpoints } from '../checkpoints/job-checkpoints.ts';
import { type ItemFields, storeItems } from '../items/store-items.ts';
import { type JobRef, jobKey, KEYS, refOfKey } from '../keys.ts';
import { type Argument, type Connection, randomSeed, type ScriptName } from '../redis/connection.ts';
import { Slots } from '../slots/slots.ts';
import { Catalog } from './catalog.ts';
import { JOB_FIELDS } from './job-fields.ts';
import { JobLinks, type ObservedJob } from './links.ts';
import { Names } from './names.ts';
import { newJobFields } from './new-job-fields.ts';
import { noteScriptError } from './script-errors.ts';
import { type NewJob, readJob, requireJob, type StoredJob } from './stored-job.ts';
import { Uploads } from './uploads.ts';

export interface AdmissionDecision {
  /** A reason fails the job. */
  decision: 'start' | 'wait' | Reason;
  /** The dependencies that were seen to have finished. */
  finished: string[];
  /** The dependency that fails the job. */
  broken?: string;
  detail?: string;
}

export type Control = (
  | { action: 'cancel'; note?: string | undefined }
  | { action: 'pause' | 'resume' }
  | { action: 'width'; width: number }
  | { action: 'retry'; retryBudget?: number | undefined }
) & {
  /** The generation that is meant. Any other is left alone. */
  generation?: number | undefined;
  /** A call with the same value as an earlier one changes nothing. */
  request?: string | undefined;
};

type ControlReply =
  | [outcome: 'ok', offers: string[]]
  | [outcome: 'missing']
  | [outcome: 'again']
  | [outcome: 'wrong_generation', generation: number]
  | [outcome: 'wrong_state', state: JobState];

/** A job as reap.lua left it. */
interface Reaped {
  state: JobState;
  incarnation: number;
  /** How many attempts were reaped. */
  reaped: number;
  visitInMs: number;
  /** How many more attempts could start now. */
  shortfall: number;
  offersOut: number;
  /** The offers that have been out for so long that their slots may be lost. */
  staleOffers: string[];
  isStoreCleanupDue: boolean;
  wasRepaired: boolean;
}

function valueIn(control: Control): string | number | undefined {
  if (control.action === 'cancel') return control.note;
  if (control.action === 'retry') return control.retryBudget;
  return control.action === 'width' ? control.width : undefined;
}

/** A job's transitions, each one script on the job's own keys, and the stores beside them. */
export class Jobs {
  readonly catalog: Catalog;
  readonly uploads: Uploads;
  readonly names: Names;
  readonly links: JobLinks;
  readonly slots: Slots;
  readonly checkpoints: JobCheckpoints;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.catalog = new Catalog(connection);
    this.uploads = new Uploads(connection, this.catalog);
    this.names = new Names(connection);
    this.links = new JobLinks(connection);
    this.slots = new Slots(connection);
    this.checkpoints = new JobCheckpoints(connection, this.catalog);
  }

  read(ref: JobRef): Promise<StoredJob | undefined> {
    return readJob(this.#connection, ref);
  }

  /** As `read`, but what was read has reached any replicas, so a step under another hash tag may rely on it. */
  readDurably(ref: JobRef): Promise<StoredJob | undefined> {
    return this.#connection.durably(jobKey(ref), () => this.read(ref));
  }

  /** Throws `not_found` for a job that does not exist or is being deleted. */
  require(ref: JobRef): Promise<StoredJob> {
    return requireJob(this.#connection, ref);
  }

  /** JSON text. */
  readParams(ref: JobRef): Promise<string | null> {
    return this.#connection.client.hget(jobKey(ref), 'params');
  }

  /** Why admission last refused a retry of the job. */
  async readRetryRefusal(ref: JobRef): Promise<[reason: Reason | null, detail: string]> {
    return JOB_FIELDS.refusal.decode(await this.#connection.client.hget(jobKey(ref), 'refusal')) ?? [null, ''];
  }

  /** Calls `listener` when a job has ended or needs admitting. Calls can be lost. */
  subscribe(listener: (job: JobRef) => void): void {
    this.#connection.subscribe(KEYS.jobsChannel, (key) => listener(refOfKey(key)));
  }

  /** Stores all that a job needs of its items, under the name `upload`. Give the result to `create`. */
  storeItems(job: NewJob, upload: string): Promise<ItemFields> {
    return storeItems(this.uploads, this.catalog, job, upload);
  }

  /** Stores the job as pending. `taskName` is its task's exclusive name, and `after` what was seen of its dependencies. */
  async create(job: NewJob, items: ItemFields, taskName: string | undefined, after: ObservedJob[]) {
    const args = [newJobFields(job, items, taskName, after), job.params, job.createBy ?? ''];
    type Outcome = 'created' | 'exists' | 'purging' | 'incomplete' | 'late';
    const [outcome, stored] = await this.#connection.durably(jobKey(job), () =>
      Promise.all([this.#run<Outcome>('create', job, args), this.read(job)]),
    );
    // The read can overtake the write, where one of the two had to be sent again.
    return { outcome, stored: stored ?? (await this.read(job)) };
  }

  /** Applies a decision to a pending job, unless the job has changed since it was read. Returns the new offers. */
  admit(job: StoredJob, decided: AdmissionDecision, spread: number): Promise<string[]> {
    const { decision, finished, broken = '', detail = '' } = decided;
    const seen = [job.incarnation, job.generation, job.names.join(' ')];
    return this.#run('admit', job, [...seen, decision, finished.join(' '), detail, spread, job.grant, broken]);
  }

  /** A new width or a retry is applied only to the job as it was `seen`, and otherwise the outcome is 'again'. */
  control(ref: JobRef, control: Control, seen?: StoredJob): Promise<ControlReply> {
    const { action, generation = '', request = randomUUID() } = control;
    const args = [action, `${action} ${request}`, generation, valueIn(control) ?? ''];
    return this.#runDurably('control', ref, [...args, seen?.grant ?? 0, seen?.revision ?? 0]);
  }

  /** From now on, no retry that was prepared but not applied can reopen the job. */
  async withdrawRetry(ref: JobRef): Promise<void> {
    await this.#runDurably('retry-withdraw', ref, []);
  }

  /** Reaps the job's expired leases, applies its deadline, repairs its counters and takes a sample of its width. */
  async reap(ref: JobRef): Promise<Reaped | undefined> {
    type Reply = 'missing' | [JobState, number, number, number, number, number, string[], number, number];
    const reply = await this.#run<Reply>('reap', ref, [randomSeed()]);
    if (reply === 'missing') return undefined;
    const [state, incarnation, reaped, visitInMs, shortfall, offersOut, staleOffers, isCleanupDue, wasRepaired] = reply;
    const flags = { isStoreCleanupDue: isCleanupDue === 1, wasRepaired: wasRepaired === 1 };
    return { state, incarnation, reaped, visitInMs, shortfall, offersOut, staleOffers, ...flags };
  }

  /** Drops the `vanished` offers, and makes new ones until `spread` are out. Returns the new offers. */
  async offer(ref: JobRef, spread: number, vanished: string[]): Promise<string[]> {
    return (await this.#run<[string[]]>('offer', ref, [spread, ...vanished]))[0];
  }

  async readOffers(job: StoredJob): Promise<string[]> {
    return job.offers > 0 ? this.#connection.client.zrange(`${jobKey(job)}:offers`, 0, -1) : [];
  }

  /** Notes that the event for the end of the job's generation has been raised. */
  async markAnnounced(job: StoredJob): Promise<void> {
    if (job.announced < job.generation) await this.#run('mark-announced', job, [job.incarnation, job.generation]);
  }

  /** Hides an ended job and bars its retry. Returns false if the job has changed, or another job may still resume it. */
  async markPurging(job: StoredJob, despiteResumingJobs: boolean): Promise<boolean> {
    return (await this.#purge(job, 'mark', despiteResumingJobs)) !== 'changed';
  }

  /** Deletes the keys of a job that was marked as purging. */
  async deleteKeys(job: StoredJob, despiteResumingJobs: boolean): Promise<void> {
    while ((await this.#purge(job, 'delete', despiteResumingJobs)) === 'more');
  }

  noteScriptError(ref: JobRef, error: unknown): Promise<boolean> {
    return noteScriptError(this.#connection, ref, error);
  }

  #purge(job: StoredJob, step: 'mark' | 'delete', despiteResumingJobs: boolean): Promise<'done' | 'more' | 'changed'> {
    return this.#runDurably('purge', job, [job.incarnation, job.revision, step, Number(despiteResumingJobs)]);
  }

  #run<Reply>(script: ScriptName, ref: JobRef, args: Argument[]): Promise<Reply> {
    return this.#connection.run(script, jobKey(ref), args);
  }

  #runDurably<Reply>(script: ScriptName, ref: JobRef, args: Argument[]): Promise<Reply> {
    return this.#connection.durably(jobKey(ref), () => this.#run<Reply>(script, ref, args));
  }
}
