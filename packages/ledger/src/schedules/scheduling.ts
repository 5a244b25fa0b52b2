import type { Span } from '@spotbatch/calendar';
import type { Alarms } from './alarms.ts';
import { nextBackfillPeriod } from './backfills.ts';
import type { Draft } from './draft.ts';
import type { ScheduleRef } from './keys.ts';
import type { Roster } from './roster.ts';
import type { Advanced, Runs } from './runs.ts';
import type { Backfill } from './state.ts';
import type { ScheduleStore } from './store.ts';

/** The ledger's face for schedulers. Every step is safe to repeat, so any number of them can take any step. */
export class Scheduling {
  readonly roster: Roster;
  readonly alarms: Alarms;
  readonly #store: ScheduleStore;
  readonly #runs: Runs;

  constructor(store: ScheduleStore, runs: Runs) {
    this.roster = store.roster;
    this.alarms = store.alarms;
    this.#store = store;
    this.#runs = runs;
  }

  /** For tests: schedules go by this clock in place of Redis's. */
  setClock(clock: () => number): void {
    this.#store.clock = clock;
  }

  /** Commits what `decide` does to a draft, and carries it out. `afterLaunch` follows once new runs have their jobs. */
  advance(ref: ScheduleRef, decide: (draft: Draft) => unknown, afterLaunch: (draft: Draft) => void): Promise<Advanced> {
    return this.#runs.advance(ref, { change: decide }, afterLaunch);
  }

  async oldestGap(ref: ScheduleRef): Promise<Span | undefined> {
    return (await this.#store.readGaps(ref, 0, 1))[0];
  }

  nextBackfillPeriod(ref: ScheduleRef, backfill: Backfill): Promise<Span | undefined> {
    return nextBackfillPeriod(this.#store, ref, backfill);
  }
}
