import { periodOf } from '@spotbatch/calendar';
import { ERROR_STATUS, SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { control } from '../jobs/control.ts';
import { submit } from '../jobs/submit.ts';
import type { Upkeep } from '../jobs/upkeep.ts';
import type { Parts } from '../parts.ts';
import { type Draft, LAUNCH_MS } from './draft.ts';
import { confirmRun, endRun, refuseRun } from './endings.ts';
import { type ScheduleRef, sharedName } from './keys.ts';
import { settleRetry } from './run-reports.ts';
import { findBackfillRival, mostLive, type Run, type ScheduleState } from './state.ts';
import type { Snapshot, Update } from './store.ts';

/** Allows for the clocks of a cluster's nodes to differ. */
const LAUNCH_MARGIN_MS = 500;

const isAbandoned = (run: Run, now: number): boolean => (run.launchBy ?? now) + LAUNCH_MARGIN_MS <= now;

function watchLaunches(draft: Draft): void {
  for (const { launchBy } of draft.state.live) if (launchBy) draft.wake(launchBy + LAUNCH_MARGIN_MS);
}

/** An answer that the same job would get again, as opposed to a fault that passes. */
const isRefusal = (error: unknown): error is SpotbatchError =>
  error instanceof SpotbatchError && ERROR_STATUS[error.code] < 500;

export interface Advanced {
  draft: Draft | undefined;
  /** By the id of the run. */
  refusals: Map<string, SpotbatchError>;
}

/**
 * The steps between a schedule and its jobs. A run is committed to the schedule first; its job is then created under
 * a deadline, after which whoever finds no job may try again; and the outcome is committed last.
 */
export class Runs {
  readonly #parts: Parts;
  readonly #upkeep: Upkeep;

  constructor(parts: Parts, upkeep: Upkeep) {
    this.#parts = parts;
    this.#upkeep = upkeep;
  }

  /** Brings the live runs up to date, lets `change` decide, and starts and cancels what it decided on. */
  async advance(
    ref: ScheduleRef,
    update: Pick<Update, 'change' | 'request'>,
    afterLaunch?: (draft: Draft) => void,
  ): Promise<Advanced> {
    const { schedules } = this.#parts;
    const seen = await this.#refresh(await schedules.read(ref, update.request), Boolean(update.request));
    const { snapshot, draft } = await schedules.update(ref, {
      ...update,
      seen,
      unfiled: ({ launches }) => launches.length > 0 && !update.request,
      async change(draft) {
        await update.change(draft);
        watchLaunches(draft);
      },
    });
    const refusals = draft?.launches.length ? await this.#launch(snapshot, draft, afterLaunch) : new Map();
    await Promise.all(draft?.state.live.filter((run) => run.replaced).map((run) => this.#cancel(ref, run)) ?? []);
    return { draft, refusals };
  }

  /** Coordinators report the ends of runs, but may be down or slow, so runs that stand in the way are looked at. */
  async #refresh(seen: Snapshot, isByHand: boolean): Promise<Snapshot> {
    const { schedules, runReports } = this.#parts;
    const { ref } = seen;
    if (!seen.text || seen.wasApplied) return seen;
    const { live, rules, queue, last }: ScheduleState = JSON.parse(seen.text);
    const rival = queue[0] && findBackfillRival(live, queue[0]);
    const isInTheWay = (run: Run) =>
      live.length >= mostLive(rules) || run === rival || (isByHand && run.period.end >= (last?.end ?? 0));
    const doubtful = live.filter((run) => (run.launchBy ? isAbandoned(run, seen.now) : isInTheWay(run)));
    const found = await Promise.all(
      doubtful.map(async (run) => {
        const job = { team: ref.team, id: run.id };
        if (run.kind === 'retry' && run.launchBy) await runReports.withdrawRetry(job);
        // This reports the end of a job that has ended, and admits one whose creator died before it could.
        return { run, job: await this.#upkeep.follow(job) };
      }),
    );
    const news = found.filter(({ run, job }) => run.launchBy || !job || hasEnded(job.state));
    if (news.length === 0) return seen;
    const change = (draft: Draft) => {
      for (const { run: was, job } of news) {
        const run = draft.state.live.find(({ id }) => id === was.id);
        if (!run || run.launchBy !== was.launchBy || run.generation !== was.generation) continue;
        if (job && run.kind === 'retry') settleRetry(draft, job, was.launchBy);
        else if (job) confirmRun(draft, run);
        else if (run.launchBy && run.kind !== 'retry') draft.launch(run);
        // A job is purged only after its end is reported, so this one was lost with Redis's data.
        else endRun(draft, run, 'failed', null);
      }
    };
    const { snapshot, draft } = await schedules.update(ref, { change, unfiled: () => true });
    if (!draft?.launches.length) return snapshot;
    await this.#launch(snapshot, draft);
    return schedules.read(ref);
  }

  async #launch(seen: Snapshot, { ref, state, launches }: Draft, afterLaunch?: (draft: Draft) => void) {
    const { schedules } = this.#parts;
    const refusals = new Map<string, SpotbatchError>();
    const template = await schedules.readJob(ref);
    if (!template) return refusals;
    const names = state.rules.overlap === 'allow' ? [] : [sharedName(ref.name)];
    const common = { ...template, team: ref.team, names, createBy: seen.redisNow + LAUNCH_MS };
    for (const { id, period } of launches) {
      const origin = { schedule: ref.name, period: periodOf(period) };
      await submit(this.#parts, this.#upkeep, { ...common, id, origin }).catch((error) => {
        if (!isRefusal(error)) throw error;
        refusals.set(id, error);
      });
    }
    const change = (draft: Draft) => {
      for (const { id, launchBy } of launches) {
        const run = draft.state.live.find((other) => other.id === id && other.launchBy === launchBy);
        const refusal = refusals.get(id);
        if (run && refusal) refuseRun(draft, run, refusal.message);
        else if (run) confirmRun(draft, run);
      }
      afterLaunch?.(draft);
      watchLaunches(draft);
    };
    await schedules.update(ref, { change, seen });
    return refusals;
  }

  async #cancel({ team, name }: ScheduleRef, { id, generation, launchBy }: Run): Promise<void> {
    if (launchBy) return;
    const note = `A later trigger of schedule "${name}" replaced it`;
    const action = { action: 'cancel', note, generation, request: `replace ${generation}` } as const;
    await control(this.#parts, this.#upkeep, { team, id }, action).catch((error) => {
      // It has gone, or been retried, and the next visit sees that.
      if (!isRefusal(error)) throw error;
    });
  }
}
