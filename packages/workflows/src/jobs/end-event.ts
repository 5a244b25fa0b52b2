import { entryOf, type Ledger, type StoredJob } from '@spotbatch/ledger';
import type { EventType } from '@spotbatch/protocol';
import { refusalOf } from './refusal.ts';
import { describeJob } from './status.ts';

/** How long a repeat of the event is ignored, as several processes can see an end at once. Later, `announced` stops it. */
const QUIET_MS = 60_000;

/** A submission or a retry that admission refused is an error for its caller, and raises no event. */
function wasRefused(job: StoredJob): boolean {
  if (job.refusedIn === job.generation) return true;
  return !job.accepted && refusalOf(job.reason, job.detail, 'submit') !== undefined;
}

/** Raises the event for an ended job, unless that was done. `markAnnounced` comes after it. */
export async function announceEnd(ledger: Ledger, job: StoredJob): Promise<void> {
  if (job.announced >= job.generation || wasRefused(job)) return;
  const status = await describeJob(ledger, job, true);
  const counts = `${job.succeeded} of ${job.plan.completions} units succeeded.`;
  const ending = job.state === 'cancelled' ? 'was cancelled' : job.state;
  await ledger.events.raise({
    type: `job.${job.state}` as EventType,
    team: job.team,
    key: `${entryOf(job)} ${job.generation}`,
    text: `Job ${job.id} (${job.task}) of team ${job.team} ${ending}: ${counts}${job.state === 'failed' ? ` ${status.message}` : ''}`,
    data: { job: status },
    quietMs: QUIET_MS,
    subject: job.task,
  });
}
