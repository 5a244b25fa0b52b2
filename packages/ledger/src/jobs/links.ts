import type { JobState } from '@spotbatch/protocol';
import { type JobIncarnation, type JobRef, jobKey, pathOf, refOf } from '../keys.ts';
import type { Argument, Connection, ScriptName } from '../redis/connection.ts';

/** Enough of a job to tell whether it is still the job, and the generation, that the caller means. */
export interface ObservedJob {
  state: JobState | 'missing';
  incarnation: number;
  generation: number;
}

interface NewLinks {
  watcher?: JobIncarnation | undefined;
  /** The id of a dependent. */
  dependent?: string | undefined;
}

/** The stored name of the set of jobs that resume a job. */
const resumingJobsKey = (job: JobRef): string => `${jobKey(job)}:heirs`;

/**
 * Three lists on each job, of other jobs that need it:
 * - its watchers wait for its end, and are looked at as soon as that comes;
 * - its dependents name it in `after`, and are told of its success before it is deleted;
 * - its resuming jobs start from its checkpoints, and keep it from being deleted.
 */
export class JobLinks {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Reads a job's state, and in the same step adds the given links. A job that has ended takes no watcher. */
  async observe(job: JobRef, { watcher, dependent = '' }: NewLinks = {}): Promise<ObservedJob> {
    const args = [...(watcher ? [pathOf(watcher), watcher.incarnation] : ['', 0]), dependent];
    type Reply = [ObservedJob['state'], number, number];
    const [state, incarnation, generation] = await this.#runDurably<Reply>('watch', job, args);
    return { state, incarnation, generation };
  }

  /** Oldest first. */
  async watchers(job: JobRef, most: number): Promise<JobRef[]> {
    return (await this.#connection.client.zrange(`${jobKey(job)}:watchers`, 0, most - 1)).map(refOf);
  }

  async removeWatchers(job: JobRef, watchers: JobRef[]): Promise<void> {
    if (watchers.length > 0) await this.#connection.client.zrem(`${jobKey(job)}:watchers`, ...watchers.map(pathOf));
  }

  /** A page of the job's dependents, in order of arrival. */
  async dependents(job: JobRef, from: number, most: number): Promise<JobRef[]> {
    const ids = await this.#connection.client.zrange(`${jobKey(job)}:dependents`, from, from + most - 1);
    return ids.map((id) => ({ team: job.team, id }));
  }

  async markDependencyFinished(dependent: JobIncarnation, dependencyId: string): Promise<void> {
    await this.#runDurably('dependency-finished', dependent, [dependent.incarnation, dependencyId]);
  }

  addResumingJob(job: JobRef, resumingId: string): Promise<'ok' | 'purging'> {
    return this.#runDurably('note-resuming-job', job, [resumingId]);
  }

  async oldestResumingJob(job: JobRef): Promise<(JobRef & { addedAt: number }) | undefined> {
    const [id, addedAt] = await this.#connection.client.zrange(resumingJobsKey(job), 0, 0, 'WITHSCORES');
    return id && addedAt ? { team: job.team, id, addedAt: Number(addedAt) } : undefined;
  }

  /** Does nothing if the resuming job was added again after `addedAt`. */
  async removeResumingJob(job: JobRef, { id, addedAt }: { id: string; addedAt: number }): Promise<void> {
    await this.#connection.run('note-resuming-job', jobKey(job), [id, addedAt]);
  }

  #runDurably<Reply>(script: ScriptName, job: JobRef, args: Argument[]): Promise<Reply> {
    return this.#connection.durably(jobKey(job), () => this.#connection.run<Reply>(script, jobKey(job), args));
  }
}
