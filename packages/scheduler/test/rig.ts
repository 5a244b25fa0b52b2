import { randomUUID } from 'node:crypto';
import { Ledger } from '@spotbatch/ledger';
import { planJob, scheduleSpec, submission, validate } from '@spotbatch/protocol';
import { ask, startDeployment } from '@spotbatch/testbed';
import {
  admitOrWrapUp,
  controlJob,
  describeJob,
  readJobStatus,
  ScheduleRequests,
  submitJob,
} from '@spotbatch/workflows';
import { afterAll, beforeAll } from 'vitest';
import { visit } from '../src/visit.ts';

export const log = { info() {}, warn() {} };
const DAY = '2027-01-04';

/** A time of day in UTC on one Monday, or a whole instant. */
export const at = (time: string): number => Date.parse(time.includes('T') ? time : `${DAY}T${time}Z`);
export const iso = (time: string): string => new Date(at(time)).toISOString();
/** The reverse, as short as can be. */
const clock = (instant: string): string =>
  instant.startsWith(DAY) ? instant.slice(11, 19).replace(/:00$/, '') : instant.slice(0, 16);
const spanOf = ({ start, end }) => `${clock(start)}-${clock(end)}`;

/** One schedule on a real Redis, with a clock that the test sets. The test plays scheduler, worker and coordinator. */
export class TestSchedule {
  readonly ref = { team: 'default', name: `s${randomUUID().slice(0, 8)}` };
  readonly ledger: Ledger;
  now = 0;
  #leases = new Map();

  constructor(ledger: Ledger) {
    this.ledger = ledger;
    ledger.schedules.setClock(() => this.now);
  }

  get api() {
    return new ScheduleRequests(this.ledger);
  }

  at(time: string): this {
    this.now = at(time);
    return this;
  }

  apply(fields, ledger = this.ledger) {
    const spec = validate(scheduleSpec, { ...fields, job: { task: 'work', ...fields.job } }, 'schedule');
    return new ScheduleRequests(ledger).apply(this.ref, spec, {
      ...planJob(spec.job),
      items: spec.job.items?.map(String),
    });
  }

  /** Visits as a scheduler does: until the schedule no longer asks for a visit by now. */
  async tick(time?: string, ledger = this.ledger): Promise<void> {
    if (time) this.at(time);
    for (let visits = 0; visits < 1000; visits++) {
      const { draft } = await visit(ledger, this.ref);
      if (!draft || (draft.state.wakeAt > this.now && draft.launches.length === 0)) return;
    }
    throw new Error('The schedule asks for visits without end');
  }

  status() {
    return this.api.status(this.ref);
  }

  job(id: string) {
    return readJobStatus(this.ledger, { team: this.ref.team, id });
  }

  async control(id: string, action: string) {
    return describeJob(this.ledger, await controlJob(this.ledger, { team: this.ref.team, id }, { action }));
  }

  /** A job that is no run of the schedule. */
  async submit(fields) {
    const plan = planJob(validate(submission, { task: 'work', ...fields }, 'job'));
    return describeJob(
      this.ledger,
      (await submitJob(this.ledger, { team: this.ref.team, id: fields.id, ...plan })).job,
    );
  }

  /** Starts the job's attempt. */
  async work(id: string) {
    if (this.#leases.has(id)) return this.#leases.get(id);
    const job = { team: this.ref.team, id, task: (await this.job(id)).task, priority: 0 };
    const lease = { job, id: randomUUID(), ms: 600_000 };
    const [offer] = await world.onKey(`sb:job:{${job.team}/${id}}:offers`, 'ZRANGE', 0, 0);
    const opening = { worker: 'test', exclusive: undefined };
    const step = { lane: 0, ended: [], successors: 0, offer: { id: offer, seats: 1 }, opening };
    const { claimed } = await this.ledger.workers.advance(lease, step);
    this.#leases.set(id, { lease, attempt: claimed[0] });
    return this.#leases.get(id);
  }

  /** Ends a job, by default the oldest live run. Unless `unseen`, a coordinator then wraps it up. */
  async end(how: 'finish' | 'fail' | 'leave' = 'finish', { id = '', unseen = false } = {}): Promise<string> {
    id ||= (await this.status()).live[0].jobId;
    const { lease, attempt } = await this.work(id);
    this.#leases.delete(id);
    const error = { name: 'Error', message: 'It was told to' };
    const ending = {
      finish: { outcome: 'succeeded', result: undefined, remember: false },
      fail: { outcome: 'failed', error, action: 'fail-job' },
      leave: { outcome: 'interrupted', error },
    }[how];
    await this.ledger.workers.advance(lease, { lane: 0, ended: [{ ...attempt, ending }], successors: 0 });
    if (!unseen) await admitOrWrapUp(this.ledger, lease.job);
    return id;
  }

  /** Oldest first. */
  async records() {
    return (await this.api.triggers(this.ref, 100_000)).items.reverse();
  }

  async history(): Promise<string[]> {
    return (await this.records()).map(({ time, outcome, count, cause, run }) =>
      [clock(time), outcome, count > 1 && `x${count}`, cause !== outcome && cause, run].filter(Boolean).join(' '),
    );
  }

  async gaps(): Promise<string[]> {
    return (await this.api.gaps(this.ref, 100_000)).items.map((gap) => `${spanOf(gap)} ${gap.cause}`);
  }

  /** The periods of the live runs, as their jobs have them. */
  async live(): Promise<string[]> {
    const jobs = await Promise.all((await this.status()).live.map(({ jobId }) => this.job(jobId)));
    return jobs.map(({ period }) => spanOf(period));
  }

  async plan(request): Promise<string[]> {
    return (await this.api.backfill(this.ref, { ...request, dryRun: true })).periods.map(spanOf);
  }
}

const ledgers = [];

export const world = {
  redis: undefined,
  ledger: undefined,

  /** A connection of its own, as another process has. */
  async connect(schedule?: TestSchedule) {
    const ledger = await Ledger.open({ url: world.redis.url, log });
    if (schedule) ledger.schedules.setClock(() => schedule.now);
    ledgers.push(ledger);
    return ledger;
  },

  /** Runs a command on the master that has the key. */
  async onKey(key: string, command: string, ...args) {
    const masters = await world.redis.masters();
    return Promise.any(masters.map((master) => ask(master, command, key, ...args)));
  },
};

export function useWorld(): void {
  beforeAll(async () => {
    world.redis = await startDeployment();
    world.ledger = await world.connect();
  });
  afterAll(async () => {
    for (const ledger of ledgers) ledger.close();
    await world.redis.stop();
  });
}

/** Applies a new schedule at `time`. It is hourly unless the fields say otherwise. */
export async function scheduleAt(time: string, fields = {}): Promise<TestSchedule> {
  const schedule = new TestSchedule(world.ledger).at(time);
  await schedule.apply({ ...('every' in fields ? {} : { cron: '0 * * * *' }), ...fields });
  return schedule;
}
