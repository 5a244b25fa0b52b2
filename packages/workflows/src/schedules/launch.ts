// The steps between a schedule and its jobs. A run is committed to the schedule first. Its job is then created under
// a deadline, after which whoever finds no job may try again. The outcome is committed last.
import { periodOf } from '@spotbatch/calendar';
import type { Ledger, Run, ScheduleRef, ScheduleSnapshot, ScheduleState } from '@spotbatch/ledger';
import { ERROR_STATUS, SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { controlJob } from '../jobs/control.ts';
import { admitOrWrapUp } from '../jobs/lifecycle.ts';
import { createAndAdmit } from '../jobs/submit.ts';
import { type Draft, LAUNCH_MS } from './rules/draft.ts';
import { exclusiveNamesOf, isInTheWay } from './rules/overlap.ts';
import { settleRetry } from './rules/retries.ts';
import { confirmRun, endRun, refuseRun } from './rules/run-outcomes.ts';
import { type Update, updateSchedule } from './update.ts';

/** Allows for the clocks of a cluster's nodes to differ. */
const LAUNCH_MARGIN_MS = 500;

const isAbandoned = (run: Run, now: number): boolean => (run.launchBy ?? now) + LAUNCH_MARGIN_MS <= now;

function watchLaunches(draft: Draft): void {
  for (const { launchBy } of draft.state.live) if (launchBy) draft.wake(launchBy + LAUNCH_MARGIN_MS);
}

/** An answer that the same job would get again, as opposed to a fault that passes. */
const isRefusal = (error: unknown): error is SpotbatchError =>
  error instanceof SpotbatchError && ERROR_STATUS[error.code] < 500;

export interface Launched {
  draft: Draft | undefined;
  /** By the id of the run. */
  refusals: Map<string, SpotbatchError>;
}

/**
 * Brings the live runs up to date, lets `change` decide, and starts and cancels the runs that it decided on.
 * `afterLaunch` makes further changes once the new runs have their jobs.
 */
export async function updateAndLaunch(
  ledger: Ledger,
  ref: ScheduleRef,
  update: Pick<Update, 'change' | 'request'>,
  afterLaunch?: (draft: Draft) => void,
): Promise<Launched> {
  const seen = await refreshRuns(ledger, await ledger.schedules.read(ref, update.request), Boolean(update.request));
  const { snapshot, draft } = await updateSchedule(ledger, ref, {
    ...update,
    seen,
    skipsIndex: ({ launches }) => launches.length > 0 && !update.request,
    async change(draft) {
      await update.change(draft);
      watchLaunches(draft);
    },
  });
  const refusals = draft?.launches.length ? await launch(ledger, snapshot, draft, afterLaunch) : new Map();
  await Promise.all(
    draft?.state.live.filter((run) => run.replaced).map((run) => cancelReplaced(ledger, ref, run)) ?? [],
  );
  return { draft, refusals };
}

/** Coordinators report the ends of runs, but may be down or slow, so runs that stand in the way are looked at. */
async function refreshRuns(ledger: Ledger, seen: ScheduleSnapshot, isByHand: boolean): Promise<ScheduleSnapshot> {
  const { ref } = seen;
  if (!seen.text || seen.wasApplied) return seen;
  const state: ScheduleState = JSON.parse(seen.text);
  const doubtful = state.live.filter((run) =>
    run.launchBy ? isAbandoned(run, seen.now) : isInTheWay(state, run, isByHand),
  );
  const found = await Promise.all(
    doubtful.map(async (run) => {
      const job = { team: ref.team, id: run.id };
      if (run.kind === 'retry' && run.launchBy) await ledger.jobs.withdrawRetry(job);
      // This reports the end of a job that has ended, and admits one whose creator died before it could.
      return { run, job: await admitOrWrapUp(ledger, job) };
    }),
  );
  const changed = found.filter(({ run, job }) => run.launchBy || !job || hasEnded(job.state));
  if (changed.length === 0) return seen;
  const change = (draft: Draft) => {
    for (const { run: was, job } of changed) {
      const run = draft.state.live.find(({ id }) => id === was.id);
      if (!run || run.launchBy !== was.launchBy || run.generation !== was.generation) continue;
      if (job && run.kind === 'retry') settleRetry(draft, job, was.launchBy);
      else if (job) confirmRun(draft, run);
      else if (run.launchBy && run.kind !== 'retry') draft.launch(run);
      // A job is purged only after its end is reported, so this one was lost with Redis's data.
      else endRun(draft, run, 'failed', null);
    }
  };
  const { snapshot, draft } = await updateSchedule(ledger, ref, { change, skipsIndex: () => true });
  if (!draft?.launches.length) return snapshot;
  await launch(ledger, snapshot, draft);
  return ledger.schedules.read(ref);
}

async function launch(
  ledger: Ledger,
  seen: ScheduleSnapshot,
  { ref, state, launches }: Draft,
  afterLaunch?: (draft: Draft) => void,
) {
  const refusals = new Map<string, SpotbatchError>();
  const template = await ledger.schedules.readJob(ref);
  if (!template) return refusals;
  const names = exclusiveNamesOf(ref.name, state.rules);
  const common = { ...template, team: ref.team, names, createBy: seen.redisNow + LAUNCH_MS };
  for (const { id, period } of launches) {
    const origin = { schedule: ref.name, period: periodOf(period) };
    await createAndAdmit(ledger, { ...common, id, origin }).catch((error) => {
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
  await updateSchedule(ledger, ref, { change, seen });
  return refusals;
}

async function cancelReplaced(
  ledger: Ledger,
  { team, name }: ScheduleRef,
  { id, generation, launchBy }: Run,
): Promise<void> {
  if (launchBy) return;
  const note = `A later trigger of schedule "${name}" replaced it`;
  const action = { action: 'cancel', note, generation, request: `replace ${generation}` } as const;
  await controlJob(ledger, { team, id }, action).catch((error) => {
    // The job has been deleted or retried, and the next visit sees that.
    if (!isRefusal(error)) throw error;
  });
}
