import { formatDuration } from '@spotbatch/protocol/duration';
import { now } from '../clock.ts';
import type { AssignedJob } from '../runners/assignment.ts';
import type { LiveAttempt } from './live-attempt.ts';

/** What a job's status is to say of its attempts on this worker, if they have been stuck for longer than a lease. */
export function warningAbout(
  attempts: LiveAttempt[],
  { task, description }: AssignedJob,
  workerId: string,
): string | undefined {
  const blocking = attempts.find(({ silentMs }) => silentMs >= task.lease);
  if (blocking) {
    const fact = `Unit ${blocking.index} has not yielded to the event loop for ${formatDuration(blocking.silentMs)}, on worker ${workerId}.`;
    if (description.plan.attemptTimeoutMs !== null) return fact;
    return `${fact} If it is in an endless loop, only a cancel or an attemptTimeout ends it.`;
  }
  const [oldest] = attempts;
  const waitedMs = now() - (oldest?.claimedAt ?? now());
  if (!oldest || waitedMs < task.lease || attempts.some(({ isStarted }) => isStarted)) return undefined;
  return `Unit ${oldest.index} has waited ${formatDuration(waitedMs)} for a runner on worker ${workerId}. The task's setup has not ended, or other units keep every runner busy.`;
}
