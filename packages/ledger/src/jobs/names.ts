import { entryOf, KEYS, parseEntry } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { JobGeneration, StoredJob } from './stored-job.ts';

/** A name in a spec binds the team's own jobs. */
export const teamName = (team: string, name: string): string => `${team}/${name}`;

/** A task's name binds all its jobs, whichever team they belong to, and also the team's jobs that ask for that name. */
export const declaredNames = (team: string, name: string | undefined): string[] =>
  name ? [teamName(team, name), teamName('*', name)] : [];

export const bareName = (name: string): string => name.slice(name.indexOf('/') + 1);

export interface HeldName {
  name: string;
  holder: JobGeneration;
}

const heldName = (name: string, holder: string): HeldName => ({
  name,
  holder: { ...parseEntry(holder), generation: Number(holder.split(' ')[2]) },
});

/** Exclusive names. Each is held by one generation of one job. */
export class Names {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Takes all the job's names, or takes none and returns one that another job holds. */
  async take(job: StoredJob): Promise<HeldName | undefined> {
    if (job.names.length === 0) return undefined;
    const [name, holder] = await this.#connection.durably(KEYS.names, () =>
      this.#connection.run<string[]>('take-names', KEYS.names, [`${entryOf(job)} ${job.generation}`, ...job.names]),
    );
    return name && holder ? heldName(name, holder) : undefined;
  }

  /** Call it only for a generation that is known to have ended. */
  async free(holder: JobGeneration, names: string[]): Promise<void> {
    if (names.length === 0) return;
    await this.#connection.run('free-names', KEYS.names, [entryOf(holder), holder.generation, ...names]);
  }

  /** The first of the job's names that another job holds. */
  async findHeld(job: StoredJob): Promise<HeldName | undefined> {
    const holders = job.names.length > 0 ? await this.#connection.client.hmget(KEYS.names, ...job.names) : [];
    const at = holders.findIndex((holder) => holder && !holder.startsWith(`${entryOf(job)} `));
    return at < 0 ? undefined : heldName(job.names[at] as string, holders[at] as string);
  }
}
