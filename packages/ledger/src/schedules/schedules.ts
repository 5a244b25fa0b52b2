import { randomUUID } from 'node:crypto';
import type { TriggerRecord } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { Connection } from '../redis/connection.ts';
import { Alarms } from './alarms.ts';
import { type ScheduleRef, scheduleKey } from './keys.ts';
import { ScheduleIndex } from './schedule-index.ts';
import type { JobTemplate, ScheduleChanges, ScheduleSnapshot, ScheduleState, StoredGap } from './stored-schedule.ts';

export const noSuchSchedule = ({ name }: ScheduleRef): SpotbatchError =>
  new SpotbatchError('not_found', `There is no schedule "${name}". Check the name, or apply the schedule.`);

/** Reads schedules, and changes them by compare-and-set. */
export class Schedules {
  readonly index: ScheduleIndex;
  readonly alarms: Alarms;
  #clock = (redisNow: number): number => redisNow;
  readonly #connection: Connection;
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(connection: Connection) {
    this.#connection = connection;
    this.index = new ScheduleIndex(connection);
    this.alarms = new Alarms(connection);
  }

  /** For tests: schedules go by this clock in place of Redis's. */
  setClock(clock: () => number): void {
    this.#clock = clock;
  }

  async read(ref: ScheduleRef, request = ''): Promise<ScheduleSnapshot> {
    type Reply = [number, number, string, number, number];
    const reply = await this.#connection.run<Reply>('schedule-read', scheduleKey(ref), [request]);
    const [micros, revision, text, openGaps, wasApplied] = reply;
    const redisNow = Math.floor(micros / 1000);
    const now = this.#clock(redisNow);
    return { ref, text, revision: revision || micros, openGaps, now, redisNow, wasApplied: wasApplied === 1 };
  }

  async require(ref: ScheduleRef): Promise<ScheduleSnapshot & { state: ScheduleState }> {
    const snapshot = await this.read(ref);
    if (!snapshot.text) throw noSuchSchedule(ref);
    return { ...snapshot, state: JSON.parse(snapshot.text) };
  }

  async readJob(ref: ScheduleRef): Promise<JobTemplate | null> {
    return JSON.parse((await this.#connection.client.hget(scheduleKey(ref), 'job')) ?? 'null');
  }

  /** Newest first. */
  async readRecords(ref: ScheduleRef, before: number, most: number): Promise<TriggerRecord[]> {
    const key = `${scheduleKey(ref)}:history`;
    const found = await this.#connection.client.zrevrangebyscore(key, `(${before}`, '-inf', 'LIMIT', 0, most);
    return found.map((text) => JSON.parse(text));
  }

  /** The gaps that end after `after`, oldest first. */
  async readGaps(ref: ScheduleRef, after: number, most: number): Promise<StoredGap[]> {
    const key = `${scheduleKey(ref)}:gaps`;
    const found = await this.#connection.client.zrangebyscore(key, `(${after}`, '+inf', 'LIMIT', 0, most);
    return found.map((text) => JSON.parse(text));
  }

  /** Runs `step` once this process's earlier steps on the schedule have ended, as all but one would lose the commit. */
  inTurn<Value>(ref: ScheduleRef, step: () => Promise<Value>): Promise<Value> {
    const key = scheduleKey(ref);
    const turn = this.#turns.get(key)?.then(step, step) ?? step();
    this.#turns.set(key, turn);
    return turn.finally(() => this.#turns.get(key) === turn && this.#turns.delete(key));
  }

  /** Resolves once the schedule, as it now is, has reached any replicas. */
  replicated(ref: ScheduleRef): Promise<void> {
    return this.#connection.durably(scheduleKey(ref), async () => {});
  }

  /**
   * Stores the changes, unless the schedule has changed since `snapshot`. Returns the new snapshot; the given one if there
   * was nothing to store; or undefined if another writer came first.
   */
  async commit(
    snapshot: ScheduleSnapshot,
    changes: ScheduleChanges,
    request = '',
  ): Promise<ScheduleSnapshot | undefined> {
    const { state, records, opened, closed, job } = changes;
    const text = changes.isDeleted ? '' : JSON.stringify(state);
    if (text === snapshot.text && !request && records.length + opened.length + closed.length === 0) return snapshot;
    const lists = JSON.stringify({ records, opened, closed, keep: state.rules.keepHistory });
    const args = [snapshot.text ? snapshot.revision : 0, randomUUID(), request, text, job ? JSON.stringify(job) : ''];
    const key = scheduleKey(snapshot.ref);
    type Reply = ['ok', number, number] | ['changed'] | ['more'];
    const run = () => this.#connection.run<Reply>('schedule-commit', key, [...args, lists]);
    for (;;) {
      const reply = await this.#connection.durably(key, run);
      if (reply[0] === 'changed') return undefined;
      if (reply[0] === 'ok') return { ...snapshot, text, revision: reply[1], openGaps: reply[2] };
    }
  }
}
