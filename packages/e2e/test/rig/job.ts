import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@spotbatch/testbed';
import { expect } from 'vitest';

/**
 * The most attempts that were running at once. The count is right only if no worker was killed, as a killed attempt
 * records no end.
 */
export function peakOf(records): number {
  let [running, peak] = [0, 0];
  for (const { event } of records) {
    running += { start: 1, end: -1 }[event] ?? 0;
    peak = Math.max(peak, running);
  }
  return peak;
}

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);
export const indexesOf = (records) => records.map(({ index }) => index).sort((a, b) => a - b);

/** A job of the tasks in tasks.ts, as the API reports it and as its attempts recorded it. */
export class TestJob {
  readonly id: string;
  readonly #rig;
  readonly #dir: string;
  readonly #orders = {};

  constructor(rig, id: string, orders = {}) {
    this.id = id;
    this.#rig = rig;
    this.#dir = join(rig.system.dir, id);
    mkdirSync(this.#dir, { recursive: true });
    writeFileSync(join(this.#dir, 'records.jsonl'), '', { flag: 'a' });
    this.order(orders);
  }

  order(orders): void {
    writeFileSync(join(this.#dir, 'orders.new'), JSON.stringify(Object.assign(this.#orders, orders)));
    renameSync(join(this.#dir, 'orders.new'), join(this.#dir, 'orders.json'));
  }

  records(event?: 'start' | 'unwound' | 'signal' | 'end', order?: string) {
    const lines = readFileSync(join(this.#dir, 'records.jsonl'), 'utf8').split('\n').slice(0, -1);
    const records = lines.map((line) => JSON.parse(line));
    return records.filter((record) => (!event || record.event === event) && (!order || record.order === order));
  }

  get starts() {
    return this.records('start');
  }

  get successes() {
    return this.records('end', 'succeed');
  }

  /** Resolves with the attempts that have started, once there are at least `count`. */
  async started(count: number) {
    await until(() => this.starts.length >= count, { what: `${count} attempts of ${this.id} to start` });
    return this.starts;
  }

  status() {
    return this.#rig.client.get(this.id);
  }

  /** Resolves with the first status that has these fields. */
  reaches(fields) {
    const check = async () => {
      const status = await this.status();
      expect(status).toMatchObject(fields);
      return status;
    };
    return until(check, { what: `${this.id} to reach ${JSON.stringify(fields)}`, intervalMs: 40 });
  }

  /** Waits for the end, and checks the final status. */
  async ends(fields) {
    const status = await this.#rig.client.wait(this.id, { timeoutMs: 50_000 });
    expect(status).toMatchObject({ running: 0, ...fields });
    return status;
  }

  /** Lets every attempt without an order of its own succeed, and checks that the job finishes uncharged. */
  finishes(fields = {}) {
    this.order({ '*': 'succeed' });
    return this.ends({ state: 'finished', failedAttempts: 0, ...fields });
  }

  async results() {
    const units = [];
    for await (const unit of this.#rig.client.results(this.id)) units.push(unit);
    return units;
  }

  async outcomes(index: number) {
    return (await this.#rig.client.unit(this.id, index)).attempts.map(({ outcome }) => outcome);
  }
}
