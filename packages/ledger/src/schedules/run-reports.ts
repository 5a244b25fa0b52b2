import { spanOf } from '@spotbatch/calendar';
import { hasEnded } from '@spotbatch/protocol/states';
import { teamName } from '../jobs/names.ts';
import type { Origin, StoredJob } from '../jobs/stored-job.ts';
import { type Draft, LAUNCH_MS } from './draft.ts';
import { requireRoom } from './edits.ts';
import { endRun, removeRun, settleRun } from './endings.ts';
import { sharedName } from './keys.ts';
import type { Run } from './state.ts';
import type { ScheduleStore } from './store.ts';

const runOf = ({ state }: Draft, job: StoredJob) => state.live.find(({ id }) => id === job.id);

const retryOf = ({ now }: Draft, { id, generation }: StoredJob, origin: Origin): Run => ({
  ...{ id, kind: 'retry', period: spanOf(origin.period) },
  ...{ generation, createdAt: now, owed: [] },
});

/** Takes a place among the live runs, by the same compare-and-set as a trigger does. */
function reserveRetry(draft: Draft, job: StoredJob, origin: Origin): void {
  const hasSharedName = job.names.includes(teamName(job.team, sharedName(origin.schedule)));
  // Then the name keeps it apart from other runs.
  if (hasSharedName && draft.state.rules.overlap !== 'allow') return;
  // The end of this generation may not have been reported yet.
  settleRun(draft, job);
  if (runOf(draft, job)) return;
  const run = { ...retryOf(draft, job, origin), generation: job.generation + 1, launchBy: draft.now + LAUNCH_MS };
  requireRoom(draft, run.period);
  draft.state.live.push(run);
  // A scheduler then watches for the reservation to run out.
  draft.wake();
}

/** Makes the live runs agree with a job for which a retry was asked, whether or not that reopened it. */
export function settleRetry(draft: Draft, job: StoredJob): void {
  const { origin } = job;
  const known = runOf(draft, job);
  if (known?.kind === 'retry' && known.launchBy) {
    if (known.generation <= job.generation && hasEnded(job.state)) settleRun(draft, job);
    else removeRun(draft, known);
  } else if (known) {
    if (known.generation >= job.generation || hasEnded(job.state)) return;
    // The end of the generation before may not have been reported yet.
    endRun(draft, known, job.reason === 'cancelled' ? 'cancelled' : 'failed', null);
  }
  if (!origin || job.generation === 1 || hasEnded(job.state)) return;
  const run = retryOf(draft, job, origin);
  draft.state.live.push(run);
  draft.records.push([run.period.end, { jobId: job.id, run: 'live', durationMs: null }]);
}

/** What the life of a job tells its schedule. Coordinators do this, so that it needs no scheduler. */
export class RunReports {
  readonly #store: ScheduleStore;

  constructor(store: ScheduleStore) {
    this.#store = store;
  }

  /** Call it before the job can be purged. */
  ended(job: StoredJob): Promise<void> {
    return this.#report(job, settleRun);
  }

  /** Throws where the overlap rule leaves no room for a retry. Otherwise `afterRetry` must follow. */
  async beforeRetry(job: StoredJob): Promise<void> {
    if (job.state === 'failed' || job.state === 'cancelled') await this.#report(job, reserveRetry);
  }

  afterRetry(job: StoredJob): Promise<void> {
    return this.#report(job, settleRetry);
  }

  async #report(job: StoredJob, change: (draft: Draft, job: StoredJob, origin: Origin) => void): Promise<void> {
    const { team, origin } = job;
    if (!origin) return;
    await this.#store.update({ team, name: origin.schedule }, { change: (draft) => change(draft, job, origin) });
  }
}
