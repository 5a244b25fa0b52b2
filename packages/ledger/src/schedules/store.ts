import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TriggerRecord } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { Connection } from '../redis/connection.ts';
import { Alarms } from './alarms.ts';
import { Draft } from './draft.ts';
import { SCHEDULE_KEYS, type ScheduleRef, scheduleKey } from './keys.ts';
import { Roster } from './roster.ts';
import type { JobTemplate, ScheduleState, StoredGap } from './state.ts';
import { summarise } from './status.ts';

const MOST_TRIES = 30;
/** How soon a scheduler looks at a schedule whose editor may have died halfway. */
const EDIT_MS = 5000;

/** A schedule as of `now`. `text` is its state as JSON, or empty where there is no such schedule. */
export interface Snapshot {
  ref: ScheduleRef;
  text: string;
  revision: number;
  openGaps: number;
  now: number;
  /** The same as `now`, unless a test has set the clock. */
  redisNow: number;
  wasApplied?: boolean;
}

export interface Update {
  /** Makes its changes on the draft. It is called again if another writer came first. */
  change(draft: Draft): unknown;
  /** Gives the state of a schedule that does not exist. Without this, nothing is done to one. */
  create?: (now: number) => ScheduleState;
  /** Names an API call, which is applied once however often it is made. */
  request?: string;
  /** What the caller last saw, to be tried before a fresh read. */
  seen?: Snapshot;
  /** The caller will update or file it again, or else a scheduler comes back to it anyway. */
  unfiled?: (draft: Draft) => boolean;
}

export const noSuchSchedule = ({ name }: ScheduleRef): SpotbatchError =>
  new SpotbatchError('not_found', `There is no schedule "${name}". Check the name, or apply the schedule.`);

/** Reads schedules, and changes them by compare-and-set. */
export class ScheduleStore {
  readonly roster: Roster;
  readonly alarms: Alarms;
  /** Turns Redis's time into the time that schedules go by. Only tests replace it. */
  clock = (redisNow: number): number => redisNow;
  readonly #connection: Connection;
  /** Updates of one schedule take turns within a process, as all but one would lose the race. */
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(connection: Connection) {
    this.#connection = connection;
    this.roster = new Roster(connection);
    this.alarms = new Alarms(connection);
  }

  async read(ref: ScheduleRef, request = ''): Promise<Snapshot> {
    type Reply = [number, number, string, number, number];
    const reply = await this.#connection.run<Reply>('schedule-read', scheduleKey(ref), [request]);
    const [micros, revision, text, openGaps, wasApplied] = reply;
    const redisNow = Math.floor(micros / 1000);
    const now = this.clock(redisNow);
    return { ref, text, revision: revision || micros, openGaps, now, redisNow, wasApplied: wasApplied === 1 };
  }

  async require(ref: ScheduleRef): Promise<Snapshot & { state: ScheduleState }> {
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

  /** Returns the schedule as it then is, and the draft that was committed, if `change` was called. */
  async update(ref: ScheduleRef, update: Update): Promise<{ snapshot: Snapshot; draft?: Draft }> {
    const key = scheduleKey(ref);
    if (update.request) await this.roster.visitWithin(ref, EDIT_MS);
    const run = () => this.#compareAndSet(ref, update);
    const turn = this.#turns.get(key)?.then(run, run) ?? run();
    this.#turns.set(key, turn);
    const updated = await turn.finally(() => this.#turns.get(key) === turn && this.#turns.delete(key));
    // The rest is done also where nothing changed, as the call that did change it may have died before it could.
    if (!updated.isCommitted) await this.#connection.durably(key, async () => {});
    const file = () => this.#file(updated.snapshot, updated.draft?.state);
    if (!updated.draft || !update.unfiled?.(updated.draft)) {
      await (update.request ? this.#connection.durably(SCHEDULE_KEYS.roster, file) : file());
    }
    return updated;
  }

  async #file(snapshot: Snapshot, known?: ScheduleState): Promise<void> {
    const { ref, text, revision, openGaps, now } = snapshot;
    if (!text) return this.roster.file(ref, revision);
    const state: ScheduleState = known ?? JSON.parse(text);
    await this.roster.file(ref, revision, { wakeAt: state.wakeAt, summary: summarise(state, openGaps) });
    if (state.wakeAt <= now) await this.alarms.set('now');
  }

  async #compareAndSet(ref: ScheduleRef, { change, create, request, seen }: Update) {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (tries > 1) await sleep(Math.random() * 2 * tries);
      const snapshot = (tries === 0 && seen) || (await this.read(ref, request));
      const state = snapshot.text ? JSON.parse(snapshot.text) : create?.(snapshot.now);
      if (!state || snapshot.wasApplied) return { snapshot, isCommitted: false };
      const draft = new Draft(ref, state, snapshot.now);
      await change(draft);
      const committed = await this.#commit(snapshot, draft, request);
      if (committed) return { snapshot: committed, draft, isCommitted: committed !== snapshot };
    }
    throw new SpotbatchError('unavailable', `Schedule "${ref.name}" is being changed by many at once. Try again.`);
  }

  async #commit(snapshot: Snapshot, draft: Draft, request = ''): Promise<Snapshot | undefined> {
    const { state, records, opened, closed, job } = draft;
    const text = draft.isDeleted ? '' : JSON.stringify(state);
    if (text === snapshot.text && !request && records.length + opened.length + closed.length === 0) return snapshot;
    const changes = JSON.stringify({ records, opened, closed, keep: state.rules.keepHistory });
    const args = [snapshot.text ? snapshot.revision : 0, randomUUID(), request, text, job ? JSON.stringify(job) : ''];
    const key = scheduleKey(draft.ref);
    type Reply = ['ok', number, number] | ['changed'] | ['more'];
    const run = () => this.#connection.run<Reply>('schedule-commit', key, [...args, changes]);
    for (;;) {
      const reply = await this.#connection.durably(key, run);
      if (reply[0] === 'changed') return undefined;
      if (reply[0] === 'ok') return { ...snapshot, text, revision: reply[1], openGaps: reply[2] };
    }
  }
}
