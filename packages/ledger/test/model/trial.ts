import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { planJob, submission, validate } from '@spotbatch/protocol';
import { visitJob } from '../../../coordinator/src/sweep/visit.ts';
import { controlJob, readJobStatus, submitJob } from '../../../workflows/src/index.ts';
import { Reference } from './reference.ts';

const ERROR = { name: 'Error', message: 'As the trial says' };
/** The kinds of ending that interrupt an attempt so that its unit runs apart. */
const SHARE_LIMITS = { alone: 1, apart: 3 };
const REPLAYED = ['advance', 'control', 'release', 'admit', 'create', 'offer'];

const pick = (list, choice: number) => list[choice % list.length];

function endingOf(kind: string, { fence }) {
  if (kind === 'succeeded') return { outcome: kind, result: String(fence), remember: fence % 2 === 0 };
  if (kind in SHARE_LIMITS) return { outcome: 'interrupted', error: ERROR, shareLimit: SHARE_LIMITS[kind] };
  return kind === 'interrupted' ? { outcome: kind, error: ERROR } : { outcome: 'failed', error: ERROR, action: kind };
}

/** One job, taken through the same moves in the real scripts and in the reference. Each method below is a move. */
export class Trial {
  readonly #job = { team: 'model', id: randomUUID(), task: 'task', priority: 0 };
  readonly #key = `sb:job:{model/${this.#job.id}}`;
  readonly #ledger;
  readonly #redis;
  /** Every script that has run: its name, its arguments, its reply, and what sends it again. */
  readonly #calls;
  readonly #leases = [];
  readonly #attempts = [];
  #model: Reference;

  constructor({ ledger, redis, calls }) {
    this.#ledger = ledger;
    this.#redis = redis;
    this.#calls = calls;
  }

  async run(spec, moves): Promise<void> {
    this.#calls.length = 0;
    const planned = planJob(validate(submission, { ...spec, task: 'task', backoff: 0 }, 'job'));
    await submitJob(this.#ledger, { ...this.#job, ...planned, items: spec.items.map((item) => JSON.stringify(item)) });
    this.#model = new Reference(spec);
    for (const move of moves) {
      await this[move.name](move);
      this.#model.conclude();
      const status = await readJobStatus(this.#ledger, this.#job);
      assert.deepEqual({ ...status, ...this.#model.status }, status);
      const { ready } = await this.#ledger.jobs.require(this.#job);
      assert.equal(ready, this.#model.count('waiting'));
    }
    let lines = '';
    for await (const page of await this.#ledger.queries.results(this.#job, 0)) lines += page;
    // The ledger calls a unit pending until its first attempt, and again after a retry of the job.
    const view = ({ state, result }) => ({ state: state === 'pending' ? 'waiting' : state, result });
    assert.deepEqual(JSON.parse(`[${lines.trim().replaceAll('\n', ',')}]`).map(view), this.#model.units.map(view));
  }

  /** A worker with free seats takes slots for as long as there are any. It must get all that the rules allow. */
  async claim({ seats, spread }): Promise<void> {
    const wanted = Math.min(seats, this.#model.claimable);
    const lease = { job: this.#job, id: randomUUID(), ms: 600_000, isExpired: false };
    this.#leases.push(lease);
    await this.#redis.hset(this.#key, 'spread', spread);
    let got = 0;
    for (let tries = 0; tries < 12 && got < seats; tries++) {
      const [id] = await this.#redis.zrange(`${this.#key}:offers`, 0, 0);
      if (!id) break;
      const opening = got === 0 ? { worker: 'worker', exclusive: undefined } : undefined;
      const step = { lane: 2, ended: [], successors: 0, offer: { id, seats: seats - got }, opening };
      got += this.#accept(lease, await this.#ledger.workers.advance(lease, step));
    }
    assert.equal(got, wanted);
  }

  async settle({ choice, kinds, successors, lane }): Promise<void> {
    const lease = this.#liveLease(choice);
    if (lease) await this.#settle(lease, this.#model.heldBy(lease).slice(0, kinds.length), { kinds, successors, lane });
  }

  /** Any attempt that there ever was reports, under its own lease or under that of its unit's present holder. */
  async settleLate({ choice, kinds, successors, lane }): Promise<void> {
    if (this.#attempts.length === 0) return;
    const attempt = pick(this.#attempts, choice);
    const lease = lane === 0 ? attempt.lease : this.#model.units[attempt.index].lease;
    await this.#settle(lease, [attempt], { kinds, successors, lane });
  }

  async expire({ choice }): Promise<void> {
    const lease = this.#liveLease(choice);
    if (!lease) return;
    lease.isExpired = true;
    await this.#redis.del(`${this.#key}:lease:${lease.id}`);
    await this.#redis.zadd(`${this.#key}:leases`, 0, lease.id);
  }

  async renew({ choice }): Promise<void> {
    if (this.#leases.length === 0) return;
    const lease = pick(this.#leases, choice);
    lease.isExpired = false;
    assert.equal((await this.#ledger.workers.renew(lease)) === 'gone', this.#model.heldBy(lease).length === 0);
  }

  /** The coordinator's visit, after which all delays pass. */
  async reap(): Promise<void> {
    await this.#redis.hset(this.#key, 'reapAfter', 0, 'beatAt', Date.now() + 60_000);
    const incarnation = Number(await this.#redis.hget(this.#key, 'incarnation'));
    const { wasRepaired, error } = await visitJob(this.#ledger, { ...this.#job, incarnation });
    assert.deepEqual([wasRepaired, error], [false, undefined]);
    for (const index of await this.#redis.zrange(`${this.#key}:waiting`, 0, -1)) {
      await this.#redis.zadd(`${this.#key}:waiting`, 0, index);
    }
    await this.#ledger.workers.topUp(this.#job);
    for (const lease of this.#leases.filter(({ isExpired }) => isExpired)) this.#endAll(lease, { outcome: 'lost' });
  }

  async control({ action, width, isForFirstGeneration }): Promise<void> {
    const control = { action, width, generation: isForFirstGeneration ? 1 : undefined };
    const answer = await controlJob(this.#ledger, this.#job, control).catch((error) => error);
    assert.equal(answer.code, this.#model.control(control) ? undefined : 'wrong_state');
  }

  /** Earlier calls arrive again, however long ago they were made. Nothing may change. */
  async replay({ choices }): Promise<void> {
    const accepted = this.#calls.filter(
      ({ script, reply }) => REPLAYED.includes(script) && !/^(wrong|again)/.test(reply[0]),
    );
    for (const choice of choices) await pick(accepted, choice).again();
  }

  /** The reply to the latest call was lost, so the client sends it again. It must learn what it had claimed. */
  async resend(): Promise<void> {
    const call = this.#calls.findLast(({ script }) => REPLAYED.includes(script));
    const claimOf = (reply) => reply.slice(4, 6);
    if (call.script !== 'advance' || call.reply === 'gone') return;
    const lease = this.#leases.find(({ id }) => id === JSON.parse(call.args[0])[0]);
    if (this.#model.heldBy(lease).length > 0) assert.deepEqual(claimOf(await call.again()), claimOf(call.reply));
  }

  async #settle(lease, attempts, { kinds, successors, lane }): Promise<void> {
    const ended = attempts.map(({ index, fence }, at) => ({ index, fence, ending: endingOf(kinds[at], { fence }) }));
    const reply = await this.#ledger.workers.advance(lease, { lane, ended, successors });
    const settled = ended.filter((attempt) => this.#model.end(lease, attempt, attempt.ending)).length;
    const wanted = lease.isExpired ? 0 : Math.min(successors, settled, this.#model.claimable);
    assert.equal(reply === 'gone' ? 0 : this.#accept(lease, reply), wanted);
  }

  #accept(lease, { claimed }): number {
    for (const attempt of claimed) {
      this.#model.claim(lease, attempt);
      this.#attempts.push({ ...attempt, lease });
    }
    return claimed.length;
  }

  #liveLease(choice: number) {
    const live = this.#leases.filter((lease) => this.#model.heldBy(lease).length > 0);
    return live.length > 0 ? pick(live, choice) : undefined;
  }

  #endAll(lease, ending): void {
    for (const attempt of this.#model.heldBy(lease)) this.#model.end(lease, attempt, ending);
  }
}
