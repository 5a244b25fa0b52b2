import type { JobState, JobsQuery } from '@spotbatch/protocol';
import { hasEnded } from '@spotbatch/protocol/states';
import { entryOf, type JobRef, jobKey, KEYS, parseEntry, pathOf, refOf } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import { termsOf, textOf } from './search-text.ts';
import type { StoredJob } from './stored-job.ts';

/** Entries times facets in one step of a search, which bounds how long it holds Redis. */
const MOST_LOOKUPS = 3000;

/** The live states change without a coordinator's knowledge, so they share a facet. */
const stateFacet = (state: JobState): string => `state:${hasEnded(state) ? state : 'live'}`;

function facetsOf(job: StoredJob): string[] {
  const labels = Object.entries(job.plan.labels).map(([name, value]) => labelFacet(`${name}=${value}`));
  const schedule = job.origin ? [`schedule:${job.origin.schedule}`] : [];
  return ['all', `team:${job.team}`, `task:${job.task}`, stateFacet(job.state), ...schedule, ...labels];
}

const labelFacet = (label: string): string => `label:${Buffer.from(label).toString('base64url')}`;

export type JobFilter = Omit<JobsQuery, 'limit' | 'cursor'> & { team?: string | undefined };

/** A note that a job is about to be written to, made beforehand so that the sweep can finish the work of a coordinator that dies. */
export interface Intent {
  job: JobRef;
  /** An upload's name, or any other word that is this intent's alone. */
  token: string;
}

const intentName = ({ job, token }: Intent): string => `${pathOf(job)} ${token}`;

/** Where jobs are found: by filter for people, and by the time of their next visit for the sweep. */
export class Catalog {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Lists the job under its facets, and makes it due for the sweep in `visitInMs`. */
  async put(job: StoredJob, visitInMs: number, fulfilled?: Intent): Promise<void> {
    const listing = JSON.stringify({ revision: job.revision, facets: facetsOf(job) });
    const intent = fulfilled ? intentName(fulfilled) : '';
    const args = [entryOf(job), listing, Math.max(0, visitInMs), intent, textOf(job)];
    await this.#connection.run('catalog-put', KEYS.catalog, args);
  }

  putDurably(job: StoredJob, visitInMs: number, fulfilled?: Intent): Promise<void> {
    return this.#connection.durably(KEYS.catalog, () => this.put(job, visitInMs, fulfilled));
  }

  async remove(entry: string): Promise<void> {
    await this.#connection.run('catalog-put', KEYS.catalog, [entry, '', 0, '']);
  }

  /** Entries that are due for a visit. Unless the visit says otherwise, each is due again in `againInMs`. */
  takeDue(most: number, againInMs: number): Promise<string[]> {
    return this.#connection.run('take-due', KEYS.due, [most, againInMs]);
  }

  /** Brings a visit forward. */
  async visitWithin(entry: string, ms: number): Promise<void> {
    await this.#connection.run('set-due', KEYS.due, [entry, ms, 'XX', 'LT']);
  }

  /** Has a coordinator look at the job at once, or in its next sweep if the message is lost. */
  async visitNow(entry: string): Promise<void> {
    this.#connection.client.publish(KEYS.jobsChannel, jobKey(parseEntry(entry))).catch(() => {});
    await this.visitWithin(entry, 0);
  }

  /** Looks at up to `most` entries, newest first. A live job may match whatever its live state is. */
  async search(filter: JobFilter, cursor: string, most: number): Promise<{ entries: string[]; next: string }> {
    const groups = [
      ...(['team', 'task', 'schedule'] as const).flatMap((kind) => (filter[kind] ? [[`${kind}:${filter[kind]}`]] : [])),
      ...(filter.label ?? []).map((label) => [labelFacet(label)]),
      ...(filter.state ? [[...new Set(filter.state.map(stateFacet))]] : []),
    ];
    const step = Math.min(most, Math.ceil(MOST_LOOKUPS / groups.flat().length));
    const terms = JSON.stringify(termsOf(filter.search));
    const args = [JSON.stringify(groups.length > 0 ? groups : [['all']]), cursor, step, terms];
    const [next, entries] = await this.#connection.run<[string, string[]]>('search', KEYS.catalog, args);
    return { entries, next };
  }

  /** Notes or refreshes an intent. With `ageMs`, it counts as that old already. */
  async intend(intent: Intent, ageMs = 0): Promise<void> {
    const run = () => this.#connection.run('set-due', KEYS.intents, [intentName(intent), -ageMs]);
    await this.#connection.durably(KEYS.intents, run);
  }

  async dropIntent(intent: Intent): Promise<void> {
    await this.#connection.client.zrem(KEYS.intents, intentName(intent));
  }

  async readIntents(leastAgeMs: number, offset: number, most: number): Promise<(Intent & { ageMs: number })[]> {
    const found = await this.#connection.run<[string, number][]>('read-intents', KEYS.intents, [
      leastAgeMs,
      offset,
      most,
    ]);
    return found.map(([name, ageMs]) => {
      const [path = '', token = ''] = name.split(' ');
      return { job: refOf(path), token, ageMs };
    });
  }
}
