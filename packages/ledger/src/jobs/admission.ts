import type { Reason } from '@spotbatch/protocol';
import type { Fleet } from '../fleet/fleet.ts';
import { jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { Slots } from '../slots/slots.ts';
import type { Shares } from '../teams/shares.ts';
import { type Names, watchJob } from './names.ts';
import type { StoredJob } from './stored-job.ts';

interface Decision {
  decision: 'start' | 'wait' | Reason;
  awaiting: string[];
  detail?: string;
}

/** Takes a pending job to running: first its dependencies, its exclusive names, its team's caps, then a compare-and-set. */
export class Admission {
  readonly #connection: Connection;
  readonly #names: Names;
  readonly #shares: Shares;
  readonly #slots: Slots;
  readonly #fleet: Fleet;

  constructor(parts: { connection: Connection; names: Names; shares: Shares; slots: Slots; fleet: Fleet }) {
    this.#connection = parts.connection;
    this.#names = parts.names;
    this.#shares = parts.shares;
    this.#slots = parts.slots;
    this.#fleet = parts.fleet;
  }

  /** `alongside` runs once the decision is stored, in the same round trip as the sending of slots. */
  async admit<Value>(job: StoredJob, alongside: () => Promise<Value>): Promise<Value> {
    const [decided, { spread }] = await Promise.all([this.#decide(job), this.#fleet.recentTask(job.task)]);
    const { decision, awaiting, detail = '' } = decided;
    const args = [job.incarnation, job.generation, job.names.join(' '), decision, awaiting.join(' '), detail, spread];
    const offers = await this.#connection.run<string[]>('admit', jobKey(job), [...args, job.grant]);
    return (await Promise.all([alongside(), this.#slots.enqueue(job, offers)]))[0];
  }

  async #decide(job: StoredJob): Promise<Decision> {
    const own = await this.#decideAlone(job);
    if (own.decision !== 'start' && own.decision !== 'wait') return own;
    const share = await this.#shares.admit(job, own.decision === 'start');
    if (share === 'ok') return own;
    return share === 'wait' ? { ...own, decision: 'wait' } : { ...own, decision: share.reason, detail: share.detail };
  }

  async #decideAlone(job: StoredJob): Promise<Decision> {
    const seen = await Promise.all(
      job.awaiting.map(async (id) => ({ id, ...(await watchJob(this.#connection, { team: job.team, id }, job)) })),
    );
    const left = seen.filter(({ state }) => state !== 'finished');
    const awaiting = left.map(({ id }) => id);
    const endings: Record<string, string> = {
      failed: 'failed',
      cancelled: 'was cancelled',
      missing: 'no longer exists',
    };
    const broken = left.find(({ state }) => endings[state]);
    if (broken) {
      const detail = `It was to run after job "${broken.id}", which ${endings[broken.state]}`;
      return { decision: 'dependency_failed', awaiting, detail };
    }
    if (awaiting.length > 0) return { decision: 'wait', awaiting };
    const held = await this.#names.take(job);
    if (!held) return { decision: 'start', awaiting };
    return { decision: job.plan.whenHeld === 'wait' ? 'wait' : 'exclusive_held', awaiting, detail: held };
  }
}
