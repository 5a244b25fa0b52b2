import type { TeamRules } from '@spotbatch/protocol';
import { hasEnded } from '@spotbatch/protocol/states';
import type { Catalog } from '../jobs/catalog.ts';
import { watchJob } from '../jobs/names.ts';
import type { StoredJob } from '../jobs/stored-job.ts';
import { entryOf, jobKey, KEYS, parseEntry } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import { allowsTask, describeBar, parseRules, TEAMS_KEY } from './rules.ts';

const MOST_CHECKED = 200;

type Verdict = 'ok' | 'too_many' | 'too_wide' | 'full' | 'behind';
type Holder = Pick<StoredJob, 'team' | 'id' | 'incarnation' | 'generation'>;

export interface Bar {
  reason: 'over_cap' | 'task_not_allowed';
  detail: string;
}

function describeCap(verdict: Verdict, { name, maxWidth, maxLiveJobs }: TeamRules, width: number): Bar {
  const detail =
    verdict === 'too_many'
      ? `Team "${name}" is at its cap on live jobs, which is ${maxLiveJobs}`
      : `Width ${width}${verdict === 'full' ? " and the team's other jobs are" : ' is'} over the cap of team "${name}", which is ${maxWidth}`;
  return { reason: 'over_cap', detail };
}

/**
 * What each live job holds of its team's caps. Shares are kept for teams without caps too, so that a new cap counts
 * the jobs that run already. lua/share-take.lua says why the sum is never too low.
 */
export class Shares {
  readonly #connection: Connection;
  readonly #catalog: Catalog;

  constructor(connection: Connection, catalog: Catalog) {
    this.#connection = connection;
    this.#catalog = catalog;
  }

  /** Counts a pending job as live, and if it `isReady`, reserves its width. 'wait' is for want of width. */
  async admit(job: StoredJob, isReady: boolean): Promise<'ok' | 'wait' | Bar> {
    const { verdict, rules } = await this.#take(job, 'admit', job.width, isReady ? job.width : 0);
    if (!allowsTask(rules, job.task)) return { reason: 'task_not_allowed', detail: describeBar(rules, job.task) };
    if (verdict === 'too_many' || verdict === 'too_wide') return describeCap(verdict, rules, job.width);
    return verdict === 'ok' ? 'ok' : 'wait';
  }

  /** Reserves a new width for a live job, or says why not. Call `settle` afterwards. */
  async resize(job: StoredJob, width: number): Promise<Bar | undefined> {
    const { verdict, rules } = await this.#take(job, 'resize', width, job.admitted ? width : 0);
    return verdict === 'ok' ? undefined : describeCap(verdict, rules, width);
  }

  /** Gives back what was reserved and not used. */
  async settle(job: StoredJob): Promise<void> {
    await this.#take(job, 'settle', 0, 0);
  }

  /** Only for a generation that is known to have ended. */
  async free(job: Holder): Promise<void> {
    await this.#call(await this.#connection.run('share-free', TEAMS_KEY, [job.team, entryOf(job), job.generation]));
  }

  async isWaiting(job: StoredJob): Promise<boolean> {
    const { client } = this.#connection;
    const [asked, rules] = await Promise.all([
      client.hexists(`${TEAMS_KEY}:asked:${job.team}`, entryOf(job)),
      client.hget(TEAMS_KEY, job.team),
    ]);
    return asked === 1 || job.width > (parseRules(job.team, rules).maxWidth ?? job.width);
  }

  /** Frees the shares, from `leastWidth` up, of jobs that have ended and are yet to be wrapped up. Says if there were any. */
  async freeEnded(team: string, leastWidth = 0): Promise<boolean> {
    const key = `${TEAMS_KEY}:shares:${team}`;
    const pairs = (await this.#connection.client.hrandfield(key, MOST_CHECKED, 'WITHVALUES')) as string[];
    const freed = await Promise.all(
      pairs.map(async (entry, at) => {
        if (at % 2 === 1) return false;
        const [heldIn, , width] = (pairs[at + 1] as string).split(' ');
        if (Number(width) < leastWidth) return false;
        const holder = { ...parseEntry(entry), generation: Number(heldIn) };
        const { state, incarnation, generation } = await watchJob(this.#connection, holder);
        const isSame = incarnation === holder.incarnation && generation === holder.generation;
        if (isSame && state !== 'missing' && !hasEnded(state)) return false;
        await this.free(holder);
        return true;
      }),
    );
    return freed.includes(true);
  }

  async #take(job: StoredJob, purpose: 'admit' | 'resize' | 'settle', width: number, wants: number) {
    const args = [
      job.team,
      entryOf(job),
      purpose,
      job.generation,
      job.grant,
      width,
      job.admitted ? job.width : 0,
      wants,
    ];
    const ask = () =>
      this.#connection.durably(TEAMS_KEY, () =>
        this.#connection.run<[Verdict, string, string]>('share-take', TEAMS_KEY, args),
      );
    let reply = await ask();
    const isFull = reply[0] === 'full';
    if ((isFull || reply[0] === 'too_many') && (await this.freeEnded(job.team, isFull ? 1 : 0))) reply = await ask();
    await this.#call(reply[2]);
    return { verdict: reply[0], rules: parseRules(job.team, reply[1]) };
  }

  /** Has a coordinator look at the job whose turn it is: at once, or if that call is lost, in its next sweep. */
  async #call(entry: string): Promise<void> {
    if (!entry) return;
    this.#connection.client.publish(KEYS.jobsChannel, jobKey(parseEntry(entry))).catch(() => {});
    await this.#catalog.visitWithin(entry, 0);
  }
}
