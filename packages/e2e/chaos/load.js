import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '@spotbatch/protocol/states';
import { until } from '@spotbatch/testbed';

const PATIENCE = { timeoutMs: 180_000, intervalMs: 300 };
const itemsFor = (count) => Array.from({ length: count }, (_, index) => `item ${index}`);

const KINDS = {
  quick: (dice) => ({ items: itemsFor(dice.between(100, 400)), params: { mostMs: 60, failing: 0.03 } }),
  slow: (dice) => ({ completions: dice.between(5, 20), params: { mostMs: 1500, failing: 0.1 } }),
  doomed: (dice) => ({ completions: 80, retryBudget: dice.between(3, 12), params: { mostMs: 300, failing: 0.3 } }),
  exclusive: (dice) => ({
    completions: dice.between(3, 12),
    exclusive: 'the-books',
    whenHeld: dice.pick(['wait', 'refuse']),
    params: { mostMs: 600, failing: 0.05 },
  }),
  training: (dice) => ({ task: 'train', completions: dice.between(1, 4), params: { steps: dice.between(60, 160) } }),
};

/** A user who submits one job after another, steers it, and notes what was sent and acknowledged, and when. */
class Submitter {
  /** `{ spec, controls: [{ action, width, sentAt, answeredAt, isRefused }], replays }` for each acknowledged job. */
  jobs = [];
  #world;
  #dice;
  #kind;

  constructor(world, dice, kind) {
    this.#world = world;
    this.#dice = dice;
    this.#kind = kind;
  }

  async run(end) {
    while (Date.now() < end) {
      const dice = this.#dice.fork();
      const common = { id: `${this.#kind}-${randomUUID()}`, task: 'work', backoff: '50ms', retryBudget: 1000 };
      const spec = { ...common, width: dice.between(2, 6), maxLosses: 1000, ...KINDS[this.#kind](dice) };
      const submit = (client) =>
        client.submit(spec, { timeoutMs: 5000 }).catch((error) => {
          if (error.code !== 'exclusive_held') throw error;
          return 'refused';
        });
      if ((await this.#persist(submit)) === 'refused') await sleep(500);
      else await this.#follow(spec, dice, end);
    }
  }

  async #follow(spec, dice, end) {
    const job = { spec, controls: [], replays: [] };
    this.jobs.push(job);
    const hasJobEnded = (client) =>
      client.get(spec.id, { timeoutMs: 3000 }).then(
        (status) => ({ ...status, isOver: hasEnded(status.state) }),
        (error) => (error.code === 'not_found' ? { isOver: true } : undefined),
      );
    // A call that was refused can arrive again later and be accepted, so nothing follows one.
    const steer = (action, body) =>
      !job.controls.some(({ isRefused }) => isRefused) && this.#control(job, action, body);
    while (Date.now() < end) {
      await sleep(dice.between(300, 1500));
      const { isOver, state, generation } = await this.#persist(hasJobEnded);
      if (isOver) {
        if (state === 'finished' || generation > 2 || dice.oneIn(3) || !(await steer('retry'))) return;
      } else if (dice.oneIn(8)) await this.#resize(job, steer, dice);
      else if (dice.oneIn(25)) await steer('cancel');
      else if (dice.oneIn(12) && (await steer('pause'))) await sleep(1500).then(() => steer('resume'));
    }
  }

  /** Sets two widths, and then sends the first request again, as a slow proxy might. */
  async #resize(job, steer, dice) {
    const first = await steer('width', { width: dice.between(1, 8) });
    const second = first && (await steer('width', { width: dice.between(1, 8) }));
    const replayed = second && (await first.send());
    if (replayed?.ok) job.replays.push({ before: second.status.width, after: replayed.status.width });
  }

  /**
   * Sends one request, under one key, until a coordinator gives a verdict on it. If it was accepted, returns the job's
   * `status`, and `send` to repeat it.
   */
  async #control(job, action, body = {}) {
    const control = { action, ...body, sentAt: Date.now() };
    const headers = {
      authorization: `Bearer ${this.#world.system.token}`,
      'content-type': 'application/json',
      'idempotency-key': randomUUID(),
    };
    const send = () =>
      this.#persist(async ({ url }) => {
        const request = { method: 'POST', headers, body: JSON.stringify(body), signal: AbortSignal.timeout(4000) };
        const response = await fetch(new URL(`/v1/jobs/${job.spec.id}/${action}`, url), request);
        const status = await response.json();
        return response.status < 500 && { ok: response.ok, status };
      });
    const answer = await send();
    job.controls.push({ ...control, answeredAt: Date.now(), isRefused: !answer.ok });
    return answer.ok && { status: answer.status, send };
  }

  #persist(call) {
    const { clients } = this.#world;
    let turn = this.jobs.length;
    return until(() => call(clients[turn++ % clients.length]), { ...PATIENCE, what: 'a coordinator to answer' });
  }
}

export const submitters = (world, dice) =>
  [...Object.keys(KINDS), 'exclusive', 'training'].map((kind) => new Submitter(world, dice.fork(), kind));
