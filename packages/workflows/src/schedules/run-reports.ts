// Tells a schedule what has become of its runs' jobs. Whoever ends or retries the job does so: no scheduler need be up.
import { type JobRef, type Ledger, type Origin, type StoredJob, teamName } from '@spotbatch/ledger';
import type { Draft } from './rules/draft.ts';
import { reserveRetry, settleRetry } from './rules/retries.ts';
import { sharedName } from './rules/run-names.ts';
import { settleRun } from './rules/run-outcomes.ts';
import { updateSchedule } from './update.ts';

async function report(ledger: Ledger, { team, origin }: StoredJob, change: (draft: Draft, origin: Origin) => void) {
  if (origin)
    await updateSchedule(ledger, { team, name: origin.schedule }, { change: (draft) => change(draft, origin) });
}

/** Call it before the ended job can be purged. */
export function reportRunEnd(ledger: Ledger, job: StoredJob): Promise<void> {
  return report(ledger, job, (draft) => settleRun(draft, job));
}

/** Throws where the overlap rule leaves no room for a retry. Otherwise give what it returns to `reportRetry`. */
export async function reserveRunForRetry(ledger: Ledger, job: StoredJob): Promise<number | undefined> {
  let reservation: number | undefined;
  if (job.state !== 'failed' && job.state !== 'cancelled') return reservation;
  await report(ledger, job, (draft, origin) => {
    const hasSharedName = job.names.includes(teamName(job.team, sharedName(origin.schedule)));
    reservation = reserveRetry(draft, job, origin, hasSharedName);
  });
  return reservation;
}

/** Call it after a retry, whether that reopened the job or was refused. An unused reservation is given up. */
export async function reportRetry(ledger: Ledger, ref: JobRef, reservation: number | undefined): Promise<void> {
  if (reservation) await ledger.jobs.withdrawRetry(ref);
  const job = await ledger.jobs.read(ref);
  if (job) await report(ledger, job, (draft) => settleRetry(draft, job, reservation));
}
