import type { TeamRules } from '@spotbatch/protocol';
import type { JobGeneration, StoredJob } from '../jobs/stored-job.ts';
import { entryOf, parseEntry } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import { parseRules, TEAMS_KEY } from './rules.ts';

/** share-take.lua describes each purpose and each answer. */
export type SharePurpose = 'admit' | 'resize' | 'settle';
export type ShareAnswer = 'ok' | 'too_many' | 'too_wide' | 'full' | 'behind';

interface ShareReply {
  answer: ShareAnswer;
  rules: TeamRules;
  /** The entry of the waiting job whose turn it may now be, or ''. */
  nextInLine: string;
}

/**
 * What each live job holds of its team's caps. Shares are kept for teams without caps too, so that a new cap counts
 * the jobs that run already. share-take.lua says why the sum is never too low.
 */
export class Shares {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Counts the job as live, and reserves the width that it `wants` now. `width` is the job's setting. */
  async take(job: StoredJob, purpose: SharePurpose, width: number, wants: number): Promise<ShareReply> {
    const has = job.admitted ? job.width : 0;
    const args = [job.team, entryOf(job), purpose, job.generation, job.grant, width, has, wants];
    const [answer, rules, nextInLine] = await this.#connection.durably(TEAMS_KEY, () =>
      this.#connection.run<[ShareAnswer, string, string]>('share-take', TEAMS_KEY, args),
    );
    return { answer, rules: parseRules(job.team, rules), nextInLine };
  }

  /** Call it only for a generation that is known to have ended. Returns the entry of the next job in line, or ''. */
  free(job: JobGeneration): Promise<string> {
    return this.#connection.run('share-free', TEAMS_KEY, [job.team, entryOf(job), job.generation]);
  }

  /** Whether the job waits for width within its team's cap. */
  async isWaiting(job: StoredJob): Promise<boolean> {
    const { client } = this.#connection;
    const [asked, rules] = await Promise.all([
      client.hexists(`${TEAMS_KEY}:asked:${job.team}`, entryOf(job)),
      client.hget(TEAMS_KEY, job.team),
    ]);
    return asked === 1 || job.width > (parseRules(job.team, rules).maxWidth ?? job.width);
  }

  /** Up to `most` of the team's shares, picked at random. */
  async sample(team: string, most: number): Promise<(JobGeneration & { width: number })[]> {
    const pairs = (await this.#connection.client.hrandfield(
      `${TEAMS_KEY}:shares:${team}`,
      most,
      'WITHVALUES',
    )) as string[];
    return pairs.flatMap((entry, at) => {
      if (at % 2 === 1) return [];
      const [generation, , width] = (pairs[at + 1] as string).split(' ');
      return { ...parseEntry(entry), generation: Number(generation), width: Number(width) };
    });
  }
}
