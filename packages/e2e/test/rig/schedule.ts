import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@spotbatch/testbed';

export const PERIOD_TASKS = join(import.meta.dirname, 'period-tasks.ts');

/** A schedule of the tasks in period-tasks.ts, as the API reports it and as its attempts recorded it. */
export class TestSchedule {
  readonly name: string;
  readonly #rig;
  readonly #file: string;

  constructor(rig, name: string) {
    this.name = name;
    this.#rig = rig;
    this.#file = join(rig.system.dir, name);
    writeFileSync(`${this.#file}.jsonl`, '');
  }

  /** Applies the schedule, which triggers every second, unless the fields say otherwise. */
  async apply({ workMs = 0, job = {}, ...fields } = {}) {
    const params = { log: this.name, workMs };
    await this.#rig.client.schedules.apply({
      name: this.name,
      every: '1s',
      ...fields,
      job: { task: 'periodic', params, ...job },
    });
    return this;
  }

  /** Makes the schedule's attempts `hold` or `fail` from now on. With `applies` false, lifts that order. */
  tell(order: 'hold' | 'fail', applies = true): void {
    if (applies) writeFileSync(`${this.#file}.${order}`, '');
    else rmSync(`${this.#file}.${order}`);
  }

  records(event?: 'start' | 'end') {
    const lines = readFileSync(`${this.#file}.jsonl`, 'utf8').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line)).filter((record) => !event || record.event === event);
  }

  /** The most runs that had an attempt at work at the same moment. */
  peak(): number {
    const working = [];
    let peak = 0;
    for (const { event, jobId } of this.records()) {
      if (event === 'start') working.push(jobId);
      else working.splice(working.indexOf(jobId), 1);
      peak = Math.max(peak, new Set(working).size);
    }
    return peak;
  }

  status() {
    return this.#rig.client.schedules.get(this.name);
  }

  /** Resolves with the first status that passes the check. */
  reaches(check) {
    const look = async () => {
      const status = await this.status();
      return check(status) && status;
    };
    return until(look, { what: `${this.name} to reach ${check}`, intervalMs: 50 });
  }

  /** Oldest first. */
  async triggers() {
    return (await this.#rig.client.schedules.triggers(this.name, { limit: 500 })).items.reverse();
  }

  async gaps() {
    return (await this.#rig.client.schedules.gaps(this.name, { limit: 500 })).items;
  }

  /** Pauses the schedule, and waits for its runs to end. */
  async settle() {
    await this.#rig.client.schedules.pause(this.name);
    return this.reaches(({ live, queued }) => live.length + queued === 0);
  }
}
