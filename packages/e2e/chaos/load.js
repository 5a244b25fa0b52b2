import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '@spotbatch/protocol/states';
import { until } from '@spotbatch/testbed';

const RETRIES = { timeoutMs: 180_000, intervalMs: 300 };
const itemsFor = (count) => Array.from({ length: count }, (_, index) => `item ${index}`);

const KINDS = {
  quick: (random) => ({ items: itemsFor(random.between(100, 400)), params: { mostMs: 60, failing: 0.03 } }),
  slow: (random) => ({ completions: random.between(5, 20), params: { mostMs: 1500, failing: 0.1 } }),
  // These outlast a lease, and so are there to be suspended.
  long: (random) => ({ completions: random.between(3, 8), params: { mostMs: 9000, failing: 0.05 } }),
  program: (random) => ({
    task: 'program',
    completions: random.between(3, 10),
    params: { mostMs: 5000, failing: 0.1 },
  }),
  overBudget: (random) => ({
    completions: 80,
    retryBudget: random.between(3, 12),
    params: { mostMs: 300, failing: 0.3 },
  }),
  exclusive: (random) => ({
    completions: random.between(3, 12),
    exclusive: 'shared-table',
    whenHeld: random.pick(['wait', 'refuse']),
    params: { mostMs: 600, failing: 0.05 },
  }),
  training: (random) => ({
    task: 'train',
    completions: random.between(1, 4),
    params: { steps: random.between(60, 160) },
  }),
};

/** A user who submits one job after another, controls it, and notes what was sent and acknowledged, and when. */
class Submitter {
  /** `{ spec, controls: [{ action, width, sentAt, answeredAt, isRefused }], replays }` for each acknowledged job. */
  jobs = [];
  #deployment;
  #random;
  #kind;

  constructor(deployment, random, kind) {
    this.#deployment = deployment;
    this.#random = random;
    this.#kind = kind;
  }

  async run(end) {
    while (Date.now() < end) {
      const random = this.#random.fork();
      const common = { id: `${this.#kind}-${randomUUID()}`, task: 'work', backoff: '50ms', retryBudget: 1000 };
      const spec = { ...common, width: random.between(2, 6), maxLosses: 1000, ...KINDS[this.#kind](random) };
      const submit = (client) =>
        client.submit(spec, { timeoutMs: 5000 }).catch((error) => {
          if (error.code !== 'exclusive_held') throw error;
          return 'refused';
        });
      if ((await this.#callUntilAnswered(submit)) === 'refused') await sleep(500);
      else await this.#follow(spec, random, end);
    }
  }

  async #follow(spec, random, end) {
    const job = { spec, controls: [], replays: [] };
    this.jobs.push(job);
    const hasJobEnded = (client) =>
      client.get(spec.id, { timeoutMs: 3000 }).then(
        (status) => ({ ...status, isOver: hasEnded(status.state) }),
        (error) => (error.code === 'not_found' ? { isOver: true } : undefined),
      );
    // A call that was refused can arrive again later and be accepted, so nothing follows one.
    const sendControl = (action, body) =>
      !job.controls.some(({ isRefused }) => isRefused) && this.#control(job, action, body);
    while (Date.now() < end) {
      await sleep(random.between(300, 1500));
      const { isOver, state, generation } = await this.#callUntilAnswered(hasJobEnded);
      if (isOver) {
        if (state === 'finished' || generation > 2 || random.oneIn(3) || !(await sendControl('retry'))) return;
      } else if (random.oneIn(8)) await this.#resize(job, sendControl, random);
      else if (random.oneIn(25)) await sendControl('cancel');
      else if (random.oneIn(12) && (await sendControl('pause'))) await sleep(1500).then(() => sendControl('resume'));
    }
  }

  /** Sets two widths, and then sends the first request again, as a slow proxy might. */
  async #resize(job, sendControl, random) {
    const first = await sendControl('width', { width: random.between(1, 8) });
    const second = first && (await sendControl('width', { width: random.between(1, 8) }));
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
      authorization: `Bearer ${this.#deployment.system.token}`,
      'content-type': 'application/json',
      'idempotency-key': randomUUID(),
    };
    const send = () =>
      this.#callUntilAnswered(async ({ url }) => {
        const request = { method: 'POST', headers, body: JSON.stringify(body), signal: AbortSignal.timeout(4000) };
        const response = await fetch(new URL(`/v1/jobs/${job.spec.id}/${action}`, url), request);
        const status = await response.json();
        return response.status < 500 && { ok: response.ok, status };
      });
    const answer = await send();
    job.controls.push({ ...control, answeredAt: Date.now(), isRefused: !answer.ok });
    return answer.ok && { status: answer.status, send };
  }

  #callUntilAnswered(call) {
    const { clients } = this.#deployment;
    let turn = this.jobs.length;
    return until(() => call(clients[turn++ % clients.length]), { ...RETRIES, what: 'a coordinator to answer' });
  }
}

export const submitters = (deployment, random) =>
  [...Object.keys(KINDS), 'exclusive', 'training'].map((kind) => new Submitter(deployment, random.fork(), kind));
