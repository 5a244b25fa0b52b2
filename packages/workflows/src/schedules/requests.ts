import { randomUUID } from 'node:crypto';
import { periodOf, type Span } from '@spotbatch/calendar';
import {
  type JobTemplate,
  type Ledger,
  noSuchSchedule,
  type ScheduleRef,
  type StoredGap,
  schedulePath,
} from '@spotbatch/ledger';
import type {
  BackfillPlan,
  BackfillRequest,
  CheckedSchedule,
  DismissRequest,
  Gap,
  JobStatus,
  Page,
  ScheduleStatus,
  TriggerRecord,
} from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { describeJob } from '../jobs/status.ts';
import { updateAndLaunch } from './launch.ts';
import { countPeriods, planBackfill, readRange, stretchOf } from './rules/backfill-plan.ts';
import type { Draft } from './rules/draft.ts';
import { applyRules, digestOf, newState, rulesOf, setPaused, startByHand } from './rules/edits.ts';
import { findRunOnPeriod } from './rules/overlap.ts';
import { describeSchedule } from './rules/status.ts';
import { END_OF_TIME } from './rules/timeline.ts';
import { type Update, updateSchedule } from './update.ts';

const GAPS_PAGE = 200;
/** The most gaps in one backfill, as counting their periods takes time for each. */
const MOST_GAPS = 10_000;

/** A schedule, and the name of the call on it: a call with the same name as an earlier one changes nothing. */
export type ScheduleCall = ScheduleRef & { request?: string | undefined };

const requestOf = (call: ScheduleCall, action: string): string => `${action} ${call.request ?? randomUUID()}`;

/** `found` holds one more than a page where there is a following one. */
function pageOf<Item>(found: Item[], limit: number, cursorOf: (last: Item) => string | number): Page<Item> {
  const items = found.slice(0, limit);
  return { items, next: found.length > limit ? String(cursorOf(items.at(-1) as Item)) : null };
}

/** What the owner of a schedule can ask for. None of it needs a scheduler to be up. */
export class ScheduleRequests {
  readonly #ledger: Ledger;
  readonly #store: Ledger['schedules'];

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#store = ledger.schedules;
  }

  async apply(call: ScheduleCall, spec: CheckedSchedule, job: JobTemplate) {
    const rules = rulesOf(spec, job);
    let fresh: object | undefined;
    let created = false;
    const status = await this.#edit(call, 'apply', {
      create(now) {
        const state = newState(call, rules, now);
        fresh = state;
        return state;
      },
      change(draft) {
        created = draft.state === fresh;
        if (created || applyRules(draft, rules)) draft.job = job;
      },
    });
    return { status, created };
  }

  setPaused(call: ScheduleCall, paused: boolean): Promise<ScheduleStatus> {
    return this.#edit(call, paused ? 'pause' : 'resume', { change: (draft) => setPaused(draft, paused) });
  }

  /** Deletes the schedule with its history and gaps. Its live runs go on. */
  async delete(call: ScheduleCall): Promise<void> {
    const change = (draft: Draft) => {
      draft.isDeleted = true;
    };
    const { snapshot, draft } = await updateSchedule(this.#ledger, call, {
      change,
      request: requestOf(call, 'delete'),
    });
    if (!draft && !snapshot.wasApplied) throw noSuchSchedule(call);
  }

  /** Starts a run of the latest complete period. */
  async run(call: ScheduleCall): Promise<JobStatus> {
    const request = requestOf(call, 'run');
    const id = `${call.name}@manual-${digestOf(request)}`;
    const { refusals } = await updateAndLaunch(this.#ledger, call, {
      request,
      change: (draft) => startByHand(draft, id),
    });
    if (refusals.has(id)) throw refusals.get(id);
    const job = await this.#ledger.jobs.read({ team: call.team, id });
    if (job) return describeJob(this.#ledger, job);
    const { state } = await this.#store.require(call);
    throw state.live.some((run) => run.id === id)
      ? new SpotbatchError('unavailable', `Run "${id}" is still being created. Try again in a moment.`)
      : new SpotbatchError('wrong_state', `Run "${id}" was refused, or is gone. Ask for a new run.`);
  }

  async backfill(call: ScheduleCall, asked: BackfillRequest): Promise<BackfillPlan> {
    const { state, now } = await this.#store.require(call);
    const range = readRange(asked, state.rules, now);
    const gaps = asked.gaps ? await this.#readGapsIn(call, range) : undefined;
    const { backfill, ...plan } = planBackfill(state.rules, now, range, gaps);
    if (asked.dryRun || !backfill) return { ...plan, started: false };
    await this.#edit(call, 'backfill', {
      change(draft) {
        if (draft.state.backfill?.state === 'running') {
          const message = `Schedule "${call.name}" has a backfill under way. Wait for it to end, or cancel it.`;
          throw new SpotbatchError('wrong_state', message);
        }
        draft.state.backfill = { ...backfill, id: randomUUID().slice(0, 8) };
        draft.wake();
      },
    });
    return { ...plan, started: true };
  }

  /** The backfill starts no more runs, and its live runs go on. */
  cancelBackfill(call: ScheduleCall): Promise<ScheduleStatus> {
    return this.#edit(call, 'cancel-backfill', {
      change({ state: { backfill } }) {
        if (backfill?.state === 'running') Object.assign(backfill, { state: 'cancelled', waiting: null });
      },
    });
  }

  /** Dismisses only what is a gap now: a live run in the range still leaves one if it fails. */
  dismiss(call: ScheduleCall, range: DismissRequest): Promise<ScheduleStatus> {
    return this.#edit(call, 'dismiss', {
      change: ({ closed, state, now }) => closed.push(readRange(range, state.rules, now)),
    });
  }

  async status(ref: ScheduleRef): Promise<ScheduleStatus> {
    return describeSchedule(await this.#store.require(ref));
  }

  async list(team: string | undefined, limit: number, cursor = ''): Promise<Page<ScheduleStatus>> {
    const { items, next } = pageOf(await this.#store.index.page(team, cursor, limit + 1), limit, schedulePath);
    const snapshots = await Promise.all(items.map((ref) => this.#store.read(ref)));
    return { items: snapshots.filter(({ text }) => text).map(describeSchedule), next };
  }

  async triggers(ref: ScheduleRef, limit: number, cursor?: string): Promise<Page<TriggerRecord>> {
    const store = this.#store;
    const [found] = await Promise.all([
      store.readRecords(ref, Number(cursor ?? END_OF_TIME), limit + 1),
      store.require(ref),
    ]);
    return pageOf(found, limit, ({ time }) => Date.parse(time));
  }

  async gaps(ref: ScheduleRef, limit: number, cursor = '0'): Promise<Page<Gap>> {
    const store = this.#store;
    const [found, { state }] = await Promise.all([store.readGaps(ref, Number(cursor), limit + 1), store.require(ref)]);
    const { items, next } = pageOf(found, limit, ({ end }) => end);
    const gaps = items.map((gap) => ({
      ...periodOf(gap),
      cause: gap.cause,
      periods: countPeriods(stretchOf(gap)),
      jobId: gap.jobId ?? null,
      coveredBy: findRunOnPeriod(state.live, gap)?.id ?? null,
    }));
    return { items: gaps, next };
  }

  async #readGapsIn(ref: ScheduleRef, range: Span): Promise<StoredGap[]> {
    const gaps: StoredGap[] = [];
    for (let more = true; more && gaps.length < MOST_GAPS; ) {
      const page = await this.#store.readGaps(ref, gaps.at(-1)?.end ?? range.start, GAPS_PAGE);
      const inRange = page.filter(({ start }) => start < range.end);
      gaps.push(...inRange);
      more = inRange.length === GAPS_PAGE;
    }
    return gaps;
  }

  async #edit(call: ScheduleCall, action: string, update: Update): Promise<ScheduleStatus> {
    const { snapshot } = await updateSchedule(this.#ledger, call, { ...update, request: requestOf(call, action) });
    if (!snapshot.text) throw noSuchSchedule(call);
    return describeSchedule(snapshot);
  }
}
