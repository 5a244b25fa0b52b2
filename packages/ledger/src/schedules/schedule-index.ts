import type { Connection } from '../redis/connection.ts';
import { SCHEDULE_KEYS, type ScheduleRef, scheduleKey, schedulePath, scheduleRefOf } from './keys.ts';
import type { ScheduleSummary } from './stored-schedule.ts';

const CHECK_PAGE = 100;

/** Where schedules are found: by name, and by when they are due. The index follows from the schedules' stored states. */
export class ScheduleIndex {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Without `listing`, takes out a schedule that did not exist as of `revision`. */
  async put(ref: ScheduleRef, revision: number, listing?: { wakeAt: number; summary: ScheduleSummary }): Promise<void> {
    const args = [schedulePath(ref), revision, listing?.wakeAt ?? 0, listing ? JSON.stringify(listing.summary) : ''];
    await this.#connection.run('schedule-index-put', SCHEDULE_KEYS.index, args);
  }

  putDurably(...args: Parameters<ScheduleIndex['put']>): Promise<void> {
    return this.#connection.durably(SCHEDULE_KEYS.index, () => this.put(...args));
  }

  async visitWithin(ref: ScheduleRef, ms: number): Promise<void> {
    const { due } = SCHEDULE_KEYS;
    await this.#connection.durably(due, () => this.#connection.run('set-due', due, [schedulePath(ref), ms, 'LT']));
  }

  /** Takes schedules that are due. Unless it is put again meanwhile, each is due again in `againInMs`. */
  async takeDue(most: number, againInMs: number): Promise<ScheduleRef[]> {
    return (await this.#connection.run<string[]>('take-due', SCHEDULE_KEYS.due, [most, againInMs])).map(scheduleRefOf);
  }

  async nextDue(): Promise<{ at: number; inMs: number } | undefined> {
    const [at, now = 0] = await this.#connection.run<number[]>('schedule-next-due', SCHEDULE_KEYS.due);
    return at === undefined ? undefined : { at, inMs: at - now };
  }

  /** Checks the next few entries against the stored states, and makes due those that a crash has left out of date. */
  async checkNextPage(): Promise<{ mended: number }> {
    const page = await this.#connection.run<[string, string][]>('schedule-index-scan', SCHEDULE_KEYS.index, [
      CHECK_PAGE,
    ]);
    let mended = 0;
    await Promise.all(
      page.map(async ([path, listedRevision]) => {
        const ref = scheduleRefOf(path);
        if ((await this.#connection.client.hget(scheduleKey(ref), 'revision')) === listedRevision) return;
        mended++;
        await this.visitWithin(ref, 0);
      }),
    );
    return { mended };
  }

  /** In order of team and name, after the path `cursor`. */
  async page(team: string | undefined, cursor: string, most: number): Promise<ScheduleRef[]> {
    // '0' is the character after '/'.
    const [first, end] = team === undefined ? ['', '+'] : [`${team}/`, `(${team}0`];
    const after = `(${cursor > first ? cursor : first}`;
    const paths = await this.#connection.client.zrangebylex(SCHEDULE_KEYS.names, after, end, 'LIMIT', 0, most);
    return paths.map(scheduleRefOf);
  }

  /** Every schedule's summary, and Redis's time. */
  async summaries(): Promise<{ now: number; schedules: (ScheduleRef & ScheduleSummary)[] }> {
    const { client } = this.#connection;
    const listings = new Map<string, string>();
    const [seconds] = await client.time();
    let cursor = '0';
    do {
      const [next, pairs] = await client.hscan(SCHEDULE_KEYS.index, cursor, 'COUNT', 1000);
      for (let at = 0; at < pairs.length; at += 2) listings.set(pairs[at] as string, pairs[at + 1] as string);
      cursor = next;
    } while (cursor !== '0');
    const schedules = [...listings]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([path, listing]) => Object.assign(JSON.parse(listing.slice(listing.indexOf(' '))), scheduleRefOf(path)));
    return { now: Number(seconds) * 1000, schedules };
  }
}
