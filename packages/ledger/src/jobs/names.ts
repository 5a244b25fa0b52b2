import type { JobState } from '@spotbatch/protocol';
import { hasEnded } from '@spotbatch/protocol/states';
import { entryOf, type JobRef, jobKey, KEYS, parseEntry, pathOf } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { StoredJob } from './stored-job.ts';

/** A name in a spec binds the team's own jobs. */
export const teamName = (team: string, name: string): string => `${team}/${name}`;

/** A task's name binds all its jobs, whichever team they belong to, and also the team's jobs that ask for that name. */
export const declaredNames = (team: string, name: string | undefined): string[] =>
  name ? [teamName(team, name), teamName('*', name)] : [];

export const bareName = (name: string): string => name.slice(name.indexOf('/') + 1);

export interface Sighting {
  state: JobState | 'missing';
  incarnation: number;
  generation: number;
}

interface Interest {
  /** Gets a visit as soon as the other job ends, if that is live. */
  watcher?: StoredJob | undefined;
  /** The id of a job that is told of the other's success before the other is deleted. */
  dependent?: string | undefined;
}

export async function watchJob(connection: Connection, other: JobRef, interest: Interest = {}): Promise<Sighting> {
  const { watcher, dependent = '' } = interest;
  const args = [...(watcher ? [pathOf(watcher), watcher.incarnation] : ['', 0]), dependent];
  const [state, incarnation, generation] = await connection.durably(jobKey(other), () =>
    connection.run<[Sighting['state'], number, number]>('watch', jobKey(other), args),
  );
  return { state, incarnation, generation };
}

function describeHolder(job: JobRef, name: string, holder: string): string {
  const other = parseEntry(holder);
  const who = other.team === job.team ? `job "${other.id}"` : 'a job of another team';
  return `The exclusive name "${bareName(name)}" is held by ${who}`;
}

/** Exclusive names. Each is held by one generation of one job. */
export class Names {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Takes all the job's names, or none and says who holds one. A holder that has ended loses its name here. */
  async take(job: StoredJob): Promise<string | undefined> {
    const connection = this.#connection;
    while (job.names.length > 0) {
      const [name, holder] = await connection.durably(KEYS.names, () =>
        connection.run<string[]>('take-names', KEYS.names, [`${entryOf(job)} ${job.generation}`, ...job.names]),
      );
      if (!name || !holder) break;
      const other = { ...parseEntry(holder), generation: Number(holder.split(' ')[2]) };
      const seen = await watchJob(connection, other, { watcher: job.plan.whenHeld === 'wait' ? job : undefined });
      const isSame = seen.incarnation === other.incarnation && seen.generation === other.generation;
      if (isSame && seen.state !== 'missing' && !hasEnded(seen.state)) return describeHolder(job, name, holder);
      await this.free({ ...other, names: [name] });
    }
    return undefined;
  }

  /** Only for a generation that is known to have ended. */
  async free(job: Pick<StoredJob, 'team' | 'id' | 'incarnation' | 'generation' | 'names'>): Promise<void> {
    if (job.names.length === 0) return;
    await this.#connection.run('free-names', KEYS.names, [entryOf(job), job.generation, ...job.names]);
  }

  /** Says which other job holds one of this job's names, if any does. */
  async findHolder(job: StoredJob): Promise<string | undefined> {
    const holders = job.names.length > 0 ? await this.#connection.client.hmget(KEYS.names, ...job.names) : [];
    const at = holders.findIndex((holder) => holder && !holder.startsWith(`${entryOf(job)} `));
    return at < 0 ? undefined : describeHolder(job, job.names[at] as string, holders[at] as string);
  }
}
