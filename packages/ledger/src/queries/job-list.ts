import type { Page } from '@spotbatch/protocol';
import type { Catalog, JobFilter } from '../jobs/catalog.ts';
import { readJob, type StoredJob } from '../jobs/stored-job.ts';
import { entryOf, parseEntry } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';

/** A filter that few jobs match gets a short page and a cursor after this long, rather than a slow answer. */
const SEARCH_MS = 250;
const SEARCH_STEP = 500;

/**
 * A search that runs out of time may have stopped at another team's job, whose name must not reach the caller. This gives
 * a place that has the same of the team's jobs on each side, and names nobody else.
 */
function placeWithin(team: string | undefined, cursor: string): string {
  const [stamp, path] = cursor.split(' ');
  if (!team || !path || path.startsWith(`${team}/`)) return cursor;
  // '0' is the character after '/'.
  return `${stamp} ${path > `${team}/` ? `${team}0` : ''}`;
}

/** Jobs that match, newest first. */
export async function listJobs(
  connection: Connection,
  catalog: Catalog,
  filter: JobFilter,
  limit: number,
  from = '',
): Promise<Page<StoredJob>> {
  const deadline = performance.now() + SEARCH_MS;
  const found: StoredJob[] = [];
  let cursor = Buffer.from(from, 'base64url').toString();
  do {
    const { entries, next } = await catalog.search(filter, cursor, SEARCH_STEP);
    // One more than the page holds, to know whether there is a next one.
    const taken = entries.slice(0, Math.max(limit + 1 - found.length, 20));
    cursor = taken.length < entries.length ? (taken.at(-1) as string) : next;
    const jobs = await Promise.all(taken.map((entry) => readJob(connection, parseEntry(entry))));
    for (const [at, job] of jobs.entries()) {
      if (job && !job.purging && entryOf(job) === taken[at] && (filter.state?.includes(job.state) ?? true))
        found.push(job);
    }
  } while (cursor && found.length <= limit && performance.now() < deadline);

  const page = found.slice(0, limit);
  if (found.length > limit) cursor = entryOf(page.at(-1) as StoredJob);
  return { items: page, next: cursor ? Buffer.from(placeWithin(filter.team, cursor)).toString('base64url') : null };
}
