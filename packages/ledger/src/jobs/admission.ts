import type { Reason } from '@spotbatch/protocol';
import type { Fleet } from '../fleet/fleet.ts';
import { jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import type { Slots } from '../slots/slots.ts';
import type { Shares } from '../teams/shares.ts';
import { watchDependencies } from './dependencies.ts';
import type { Names } from './names.ts';
import type { StoredJob } from './stored-job.ts';

interface Decision {
  decision: 'start' | 'wait' | Reason;
  /** The dependencies that were seen to have finished. */
  finished: string[];
  /** The dependency that fails the job. */
  broken?: string;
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
    const { decision, finished, broken = '', detail = '' } = decided;
    const args = [job.incarnation, job.generation, job.names.join(' '), decision, finished.join(' '), detail, spread];
    const offers = await this.#connection.run<string[]>('admit', jobKey(job), [...args, job.grant, broken]);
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
    const seen = await watchDependencies(this.#connection, job);
    const left = seen.filter(({ state }) => state !== 'finished');
    const finished = seen.flatMap(({ id, state }) => (state === 'finished' ? id : []));
    const endings: Record<string, string> = {
      failed: 'failed',
      cancelled: 'was cancelled',
      missing: 'no longer exists',
    };
    const broken = left.find(({ state }) => endings[state]);
    if (broken) {
      const detail = `It was to run after job "${broken.id}", which ${endings[broken.state]}`;
      return { decision: 'dependency_failed', finished, broken: broken.id, detail };
    }
    if (left.length > 0) return { decision: 'wait', finished };
    const held = await this.#names.take(job);
    if (!held) return { decision: 'start', finished };
    return { decision: job.plan.whenHeld === 'wait' ? 'wait' : 'exclusive_held', finished, detail: held };
  }
}
