import { spanOf } from '@spotbatch/calendar';
import { hasEnded } from '@spotbatch/protocol/states';
import { teamName } from '../jobs/names.ts';
import { type Origin, readJob, type StoredJob } from '../jobs/stored-job.ts';
import { type JobRef, jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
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

/** Takes a place among the live runs, by the same compare-and-set as a trigger does. Returns the reservation. */
function reserveRetry(draft: Draft, job: StoredJob, origin: Origin): number | undefined {
  const hasSharedName = job.names.includes(teamName(job.team, sharedName(origin.schedule)));
  // Then the name keeps it apart from other runs.
  if (hasSharedName && draft.state.rules.overlap !== 'allow') return undefined;
  // The end of this generation may not have been reported yet.
  settleRun(draft, job);
  const known = runOf(draft, job);
  if (known && !known.launchBy) return undefined;
  // A reservation that is taken over gets a new time, so that whoever was about to withdraw it leaves it alone.
  const launchBy = Math.max(draft.now + LAUNCH_MS, (known?.launchBy ?? 0) + 1);
  if (known) {
    known.launchBy = launchBy;
    return launchBy;
  }
  const run = { ...retryOf(draft, job, origin), generation: job.generation + 1, launchBy };
  requireRoom(draft, run.period);
  draft.state.live.push(run);
  // A scheduler then watches for the reservation to run out.
  draft.wake();
  return launchBy;
}

/**
 * Makes the live runs agree with a job for which a retry was asked, whether or not that reopened it. Of reservations that
 * are not used yet, only `withdrawn` is given up: the job was read after `RunReports.withdrawRetry` for that one.
 */
export function settleRetry(draft: Draft, job: StoredJob, withdrawn: number | undefined): void {
  const { origin } = job;
  const known = runOf(draft, job);
  if (known?.kind === 'retry' && known.launchBy) {
    if (known.generation > job.generation && known.launchBy !== withdrawn) return;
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
  readonly #connection: Connection;
  readonly #store: ScheduleStore;

  constructor(connection: Connection, store: ScheduleStore) {
    this.#connection = connection;
    this.#store = store;
  }

  /** Call it before the job can be purged. */
  ended(job: StoredJob): Promise<void> {
    return this.#report(job, settleRun);
  }

  /** Throws where the overlap rule leaves no room for a retry. Otherwise give what it returns to `afterRetry`. */
  async beforeRetry(job: StoredJob): Promise<number | undefined> {
    let reservation: number | undefined;
    if (job.state !== 'failed' && job.state !== 'cancelled') return reservation;
    await this.#report(job, (draft, _, origin) => {
      reservation = reserveRetry(draft, job, origin);
    });
    return reservation;
  }

  async afterRetry(ref: JobRef, reservation: number | undefined): Promise<void> {
    if (reservation) await this.withdrawRetry(ref);
    const job = await readJob(this.#connection, ref);
    if (job) await this.#report(job, (draft) => settleRetry(draft, job, reservation));
  }

  /** From now on, no retry that has been prepared but not applied can reopen the job. Its place may then go to another run. */
  async withdrawRetry(ref: JobRef): Promise<void> {
    await this.#connection.durably(jobKey(ref), () => this.#connection.run('retry-withdraw', jobKey(ref)));
  }

  async #report(job: StoredJob, change: (draft: Draft, job: StoredJob, origin: Origin) => void): Promise<void> {
    const { team, origin } = job;
    if (!origin) return;
    await this.#store.update({ team, name: origin.schedule }, { change: (draft) => change(draft, job, origin) });
  }
}
