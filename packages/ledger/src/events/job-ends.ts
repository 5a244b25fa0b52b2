import type { EventType } from '@spotbatch/protocol';
import { refusalOf } from '../jobs/refusal.ts';
import type { StoredJob } from '../jobs/stored-job.ts';
import { entryOf, jobKey } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { describeJob } from '../queries/status.ts';

/** Long enough for all coordinators that saw the end at once. From then on the job's own mark holds. */
const QUIET_MS = 60_000;

/** A submission or a retry that was turned away is its caller's error, and no end. */
function wasTurnedAway(job: StoredJob): boolean {
  if (job.refusedIn === job.generation) return true;
  return !job.accepted && refusalOf(job.reason, job.detail, 'submit') !== undefined;
}

/** Raises the event for an ended job, unless that was done. `markAnnounced` comes after it. */
export async function announceEnd(parts: Parts, job: StoredJob): Promise<void> {
  if (job.announced >= job.generation || wasTurnedAway(job)) return;
  const status = await describeJob(parts, job, true);
  const counts = `${job.succeeded} of ${job.plan.completions} units succeeded.`;
  const ending = job.state === 'cancelled' ? 'was cancelled' : job.state;
  await parts.events.raise({
    type: `job.${job.state}` as EventType,
    team: job.team,
    key: `${entryOf(job)} ${job.generation}`,
    text: `Job ${job.id} (${job.task}) of team ${job.team} ${ending}: ${counts}${job.state === 'failed' ? ` ${status.message}` : ''}`,
    data: { job: status },
    quietMs: QUIET_MS,
    subject: job.task,
  });
}

export async function markAnnounced({ connection }: Parts, job: StoredJob): Promise<void> {
  if (job.announced < job.generation) await connection.run('announced', jobKey(job), [job.incarnation, job.generation]);
}
