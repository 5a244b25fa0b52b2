import { randomUUID } from 'node:crypto';
import { planJob, submission, validate } from '@spotbatch/protocol';
import { startRedis } from '@spotbatch/testbed';
import { Redis } from 'ioredis';
import { afterAll, beforeAll } from 'vitest';
import { visitJob } from '../../coordinator/src/sweep/visit.ts';
import { controlJob, describeJob, readJobStatus, submitJob } from '../../workflows/src/index.ts';
import { Ledger } from '../src/index.ts';
import { jobKey } from '../src/keys.ts';

const ERROR = { name: 'Error', message: 'As the test says' };
export const succeed = (result?: string) => ({ outcome: 'succeeded', result, remember: false });
export const fail = (action = 'retry') => ({ outcome: 'failed', error: ERROR, action });

/** A ledger on a Redis of its own. The test plays worker and coordinator. */
class LedgerRig {
  server;
  redis: Redis;
  ledger: Ledger;

  open(): Promise<Ledger> {
    return Ledger.open({ url: this.server.url, log: { info() {}, warn() {} } });
  }

  async submit({ id = randomUUID(), ...spec } = {}) {
    const job = { team: 'default', id, task: 'task', priority: 0 };
    await submitJob(this.ledger, { ...job, ...planJob(validate(submission, { task: 'task', ...spec }, 'job')) });
    return job;
  }

  status(job) {
    return readJobStatus(this.ledger, job);
  }

  async control(job, action: string) {
    return describeJob(this.ledger, await controlJob(this.ledger, job, { action }));
  }

  /** The step with which a worker opens a lease and takes up to `seats` units. */
  async opening(job, seats: number) {
    await this.ledger.workers.topUp(job);
    const [id = '0'] = await this.redis.zrange(`${jobKey(job)}:offers`, 0, 0);
    return { lane: 0, ended: [], successors: 0, offer: { id, seats }, opening: { worker: 'worker' } };
  }

  async claim(job, seats = 1) {
    const lease = { job, id: randomUUID(), ms: 600_000 };
    const { claimed } = await this.ledger.workers.advance(lease, await this.opening(job, seats));
    return { lease, claimed };
  }

  /** Claims up to `seats` units, and ends each as `endingOf` says. Returns how many there were. */
  async work(job, endingOf = (_attempt) => succeed(), seats = 1): Promise<number> {
    const { lease, claimed } = await this.claim(job, seats);
    const ended = claimed.map((attempt) => ({ ...attempt, ending: endingOf(attempt) }));
    await this.ledger.workers.advance(lease, { lane: 0, ended, successors: 0 });
    return claimed.length;
  }

  async visit(job) {
    return visitJob(this.ledger, { ...job, incarnation: Number(await this.redis.hget(jobKey(job), 'incarnation')) });
  }
}

export function useLedger(): LedgerRig {
  const rig = new LedgerRig();
  beforeAll(async () => {
    rig.server = await startRedis();
    rig.redis = new Redis(rig.server.url);
    rig.ledger = await rig.open();
  });
  afterAll(async () => {
    rig.ledger.close();
    rig.redis.disconnect();
    await rig.server.kill();
  });
  return rig;
}
