import type { JobState } from '@spotbatch/protocol';
import { messageOf } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { announceEnd, markAnnounced } from '../events/job-ends.ts';
import { entryOf, type JobRef, jobKey, KEYS, parseEntry, refOf, refOfKey } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { randomSeed } from '../redis/connection.ts';
import { informDependents, watchDependencies } from './dependencies.ts';
import { noteScriptError } from './script-errors.ts';
import { readJob, type StoredJob } from './stored-job.ts';

/** The longest that a live job goes unvisited. The scripts' test for an outage counts on it. */
export const VISIT_EVERY_MS = 2000;
const INTENT_IS_STALE_MS = 5000;
export const INTENT_EXPIRES_MS = 3_600_000;
const SECOND_LOOK_MS = 30_000;
const LEAST_REST_MS = 200;
const PAGE = 200;

/** What one visit found, and what it leaves to the caller. */
export interface Visit {
  reaped: number;
  replacedSlots: number;
  /** Its counters disagreed with its units, as after a script that was cut short. */
  wasRepaired?: boolean;
  /** Why Redis refuses a step of this job. Its status says so too. */
  error?: string;
  /** The job, if it has ended and its retention has passed. */
  expired?: StoredJob;
  /** The job, if its part of the checkpoint store is due for a sweep. */
  untidy?: StoredJob | undefined;
}

type TendReply = 'missing' | [JobState, number, number, number, number, number, string[], number, number];

/** The coordinator's sweep. Every step is safe to repeat, so any number of coordinators can take any of them. */
export class Upkeep {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Calls `listener` when a job has ended or needs admitting. The sweep finds it anyway, a little later. */
  onCall(listener: (job: JobRef) => void): void {
    this.#parts.connection.subscribe(KEYS.jobsChannel, (key) => listener(refOfKey(key)));
  }

  async takeDue(): Promise<{ jobs: (JobRef & { incarnation: number })[]; more: boolean }> {
    const entries = await this.#parts.catalog.takeDue(PAGE, VISIT_EVERY_MS);
    return { jobs: entries.map(parseEntry), more: entries.length === PAGE };
  }

  /** Reaps a job's expired leases, and does whatever else its state calls for. */
  async visit(due: JobRef & { incarnation: number }): Promise<Visit> {
    try {
      return await this.#visit(due);
    } catch (error) {
      if (!(await noteScriptError(this.#parts.connection, due, error))) throw error;
      return { reaped: 0, replacedSlots: 0, error: messageOf(error) };
    }
  }

  async #visit(due: JobRef & { incarnation: number }): Promise<Visit> {
    const { connection, catalog } = this.#parts;
    const reply = await connection.run<TendReply>('tend', jobKey(due), [randomSeed()]);
    if (reply === 'missing' || reply[1] !== due.incarnation) {
      await catalog.remove(entryOf(due));
      return { reaped: 0, replacedSlots: 0 };
    }
    const [state, , reaped, visitInMs, short, offers, stale, isUntidy, wasRepaired] = reply;
    const visit: Visit = { reaped, replacedSlots: 0, wasRepaired: wasRepaired === 1 };
    if (isUntidy) visit.untidy = await readJob(connection, due);
    if (state === 'pending' || hasEnded(state)) {
      const job = await this.follow(due);
      if (job && hasEnded(job.state) && (job.purging || retentionLeft(job) <= 0)) visit.expired = job;
      else if (job?.tidyAt && hasEnded(job.state)) visit.untidy = job;
      if (!job || hasEnded(job.state)) return visit;
    } else if (state === 'paused') {
      // A job that version 0.1.0 stored is not yet on its dependencies' lists.
      const job = await readJob(connection, due);
      if (job?.afterIncarnations.length === 0) await watchDependencies(connection, job);
    } else if (short > 0) {
      visit.replacedSlots = await this.#offer(due, short, offers, stale);
    }
    if (visitInMs < VISIT_EVERY_MS) await catalog.visitWithin(entryOf(due), visitInMs);
    return visit;
  }

  /** Admits the job if it is pending, and wraps it up if it has ended. Returns it as it then is. */
  async follow(ref: JobRef): Promise<StoredJob | undefined> {
    const { connection, admission } = this.#parts;
    const read = () => connection.durably(jobKey(ref), () => readJob(connection, ref));
    let job = await read();
    if (job?.state === 'pending') job = await admission.admit(job, read);
    if (job && hasEnded(job.state)) await this.wrapUp(job);
    return job;
  }

  /** Filing comes last, as it puts the next visit off until the retention ends. */
  async wrapUp(job: StoredJob): Promise<void> {
    const { connection, catalog } = this.#parts;
    const [watchers] = await Promise.all([
      connection.client.zrange(`${jobKey(job)}:watchers`, 0, PAGE - 1),
      this.#letGo(job),
      announceEnd(this.#parts, job),
    ]);
    // After it has let go, as this may start the schedule's next run.
    await this.#parts.runReports.ended(job);
    await Promise.all([catalog.file(job, restAfterEnd(job)), markAnnounced(this.#parts, job)]);
    if (watchers.length === 0) return;
    await connection.client.zrem(`${jobKey(job)}:watchers`, ...watchers);
    // One at a time and oldest first, so that an exclusive name goes to the job that has waited longest.
    for (const path of watchers) await this.follow(refOf(path));
  }

  /**
   * Deletes an ended job. `eraseStored` deletes what it has outside Redis, and says whether it is done; until it is,
   * the job stays hidden and the sweep comes back to it. Returns whether the job is gone.
   */
  async purge(
    job: StoredJob,
    eraseStored: (job: StoredJob) => Promise<boolean>,
    { despiteHeirs = false } = {},
  ): Promise<boolean> {
    const { connection, catalog, slots } = this.#parts;
    const step = (name: 'mark' | 'delete') =>
      connection.run<'done' | 'more' | 'changed'>('purge', jobKey(job), [
        job.incarnation,
        job.revision,
        name,
        Number(despiteHeirs),
      ]);
    if ((await connection.durably(jobKey(job), () => step('mark'))) === 'changed') return false;
    await informDependents(connection, job);
    if (!(await eraseStored(job))) return false;
    await this.#letGo(job);
    await slots.forgetEvents(job.task);
    while ((await connection.durably(jobKey(job), () => step('delete'))) === 'more');
    await catalog.remove(entryOf(job));
    return true;
  }

  /** Files the jobs whose coordinator died while it created or reopened them, and deletes abandoned uploads. */
  async resolveIntents(): Promise<{ expired: number }> {
    const { connection, catalog, uploads } = this.#parts;
    let expired = 0;
    for (let offset = 0, more = true; more; offset += PAGE) {
      const intents = await catalog.readIntents(INTENT_IS_STALE_MS, offset, PAGE);
      more = intents.length === PAGE;
      for (const intent of intents) {
        const job = await readJob(connection, intent.job);
        if (job) await catalog.file(job, 0, job.upload === intent.token ? intent : undefined);
        // Until then, the write that was intended may still be on its way.
        if (intent.ageMs < INTENT_EXPIRES_MS) continue;
        await uploads.drop(intent.job, intent.token);
        await catalog.dropIntent(intent);
        expired++;
      }
    }
    return { expired };
  }

  async #letGo(job: StoredJob): Promise<void> {
    const { connection, names, shares, slots } = this.#parts;
    const [offers] = await Promise.all([
      job.offers > 0 ? connection.client.zrange(`${jobKey(job)}:offers`, 0, -1) : [],
      names.free(job),
      shares.free(job),
    ]);
    await slots.withdraw(job, offers);
  }

  async #offer(ref: JobRef, short: number, out: number, stale: string[]): Promise<number> {
    const { connection, slots, fleet } = this.#parts;
    const job = await readJob(connection, ref);
    if (!job) return 0;
    const [vanished, { spread }] = await Promise.all([slots.findVanished(job, stale), fleet.recentTask(job.task)]);
    if (out - vanished.length >= Math.min(short, spread) && vanished.length === 0) return 0;
    const [offers] = await connection.run<[string[]]>('offer', jobKey(job), [spread, ...vanished]);
    await slots.enqueue(job, offers);
    return vanished.length;
  }
}

/** An end is looked at once more, as one that a deposed master took with a replica of its own can still be undone. */
function restAfterEnd(job: StoredJob): number {
  if (job.purging || job.tidyAt) return VISIT_EVERY_MS;
  const isRecent = job.now - job.endedAt < SECOND_LOOK_MS;
  return Math.max(LEAST_REST_MS, Math.min(retentionLeft(job), isRecent ? SECOND_LOOK_MS : Number.POSITIVE_INFINITY));
}

const retentionLeft = (job: StoredJob): number => job.endedAt + job.plan.retentionMs - job.now;
