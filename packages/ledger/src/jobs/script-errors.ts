import { type JobRef, jobKey } from '../keys.ts';
import { type Connection, isLastingError } from '../redis/connection.ts';
import type { StoredJob } from './stored-job.ts';

/** Workers and the sweep repeat a failed call within 2 s, so an error that was last seen longer ago has passed. */
const SHOWN_FOR_MS = 6000;
const LONGEST = 300;

/**
 * Puts an error that waiting cannot cure into the job's status. Returns whether it did: an outage is no error of one
 * job, and neither is a refusal that stops this call too.
 */
export async function noteScriptError(connection: Connection, job: JobRef, error: unknown): Promise<boolean> {
  if (!isLastingError(error)) return false;
  const noted = connection.run('script-error', jobKey(job), [error.message.slice(0, LONGEST)]);
  return noted.then(Boolean, () => false);
}

export const currentScriptError = (job: StoredJob): string | null =>
  job.now - job.scriptErrorAt < SHOWN_FOR_MS ? job.scriptError : null;
