import type { JobStatus, Page } from '@spotbatch/protocol';
import { formatDuration } from '@spotbatch/protocol/duration';
import { hasEnded } from '@spotbatch/protocol/states';
import { plural } from '@spotbatch/protocol/wording';
import { summariseCheckpoints } from '../checkpoints/summary.ts';
import type { JobFilter } from '../jobs/catalog.ts';
import { bareName } from '../jobs/names.ts';
import { presentScriptError } from '../jobs/script-errors.ts';
import { readJob, type StoredJob } from '../jobs/stored-job.ts';
import { entryOf, jobKey, parseEntry } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { isoTime, isoTimeOrNull, parseReport } from './records.ts';

/** A filter that few jobs match gets a short page and a cursor after this long, rather than a slow answer. */
const SEARCH_MS = 250;
const SEARCH_STEP = 500;
/** Even idle workers take a moment to claim the units of a job that was just set going. */
const PICK_UP_MS = 1000;

function explainVerdict(job: StoredJob): string {
  switch (job.reason) {
    case 'retry_budget_spent':
      return `The retry budget of ${plural(job.retryBudget, 'failed attempt')} is spent.`;
    case 'too_many_failed_units':
      return `More than ${plural(job.plan.maxFailedUnits ?? 0, 'unit')} (maxFailedUnits) failed for good.`;
    case 'units_failed':
      return `${plural(job.failedUnits, 'unit')} failed for good, and ${job.succeeded} succeeded.`;
    case 'failed_by_task':
      return `Unit ${job.detail} failed in a way that its task says must fail the whole job.`;
    case 'deadline_passed':
      return `It did not end within its deadline of ${formatDuration(job.plan.deadlineMs ?? 0)}.`;
    default:
      return `${job.detail || 'It was cancelled'}.`;
  }
}

/** A unit that a worker handed back has not failed, so nothing else would say why it waits. */
function explainHandBack({ errors: [latest] }: StoredJob): string {
  const attempt = latest === undefined ? undefined : parseReport(latest);
  return attempt?.outcome === 'interrupted' ? ` Unit ${attempt.index} was handed back: ${attempt.error?.message}` : '';
}

async function explainWait(parts: Parts, job: StoredJob, isListed: boolean): Promise<JobStatus['waiting']> {
  const error = presentScriptError(job);
  if (error && !hasEnded(job.state)) {
    const message = `Redis keeps refusing a step of this job: ${error}. Ask the admin to check the keys ${jobKey(job)}*, or submit the job under a new id.`;
    return { cause: 'error', message };
  }
  if (job.state === 'pending') {
    if (job.awaiting.length > 0)
      return { cause: 'after', message: `Waiting for ${job.awaiting.join(', ')} to finish.` };
    const held = await parts.names.findHolder(job);
    if (held) return { cause: 'exclusive', message: `${held}.` };
    const message = `Waiting for a width of ${job.width} within the cap of team "${job.team}". Narrow this job or another.`;
    return (await parts.shares.isWaiting(job)) ? { cause: 'team_cap', message } : null;
  }
  if (job.state !== 'running' || job.running >= job.width) return null;
  if (job.ready === 0) {
    if (job.waiting === 0) return null;
    const next = formatDuration(job.backoffEndsInMs);
    return {
      cause: 'backoff',
      message: `${plural(job.waiting, 'unit')} in backoff; the next runs again in ${next}.${explainHandBack(job)}`,
    };
  }
  const { workers } = await (isListed ? parts.fleet.recentTask(job.task) : parts.fleet.readTask(job.task));
  if (workers === 0) {
    const message = `No live worker has the task "${job.task}". Start one that does, or check the task's name.`;
    return { cause: 'no_worker', message };
  }
  if (job.now - Math.max(job.createdAt, job.resumedAt) < PICK_UP_MS) return null;
  const message = `No free capacity on the ${plural(workers, 'worker')} with the task "${job.task}". Add workers, or raise their concurrency.`;
  return { cause: 'no_capacity', message };
}

export async function describeJob(parts: Parts, job: StoredJob, isListed = false): Promise<JobStatus> {
  const hasVerdict = job.state === 'stopping' || job.state === 'failed' || job.state === 'cancelled';
  return {
    id: job.id,
    team: job.team,
    task: job.task,
    state: job.state,
    reason: hasVerdict ? job.reason : null,
    message: hasVerdict ? explainVerdict(job) : null,
    waiting: await explainWait(parts, job, isListed),
    warnings: job.warning && job.running > 0 && job.now < job.warningUntil ? [job.warning] : [],
    generation: job.generation,
    completions: job.plan.completions,
    width: job.width,
    succeeded: job.succeeded,
    running: job.running,
    failedAttempts: job.failedAttempts,
    retryBudget: job.retryBudget,
    failedUnits: job.failedUnits,
    interruptions: job.interruptions,
    losses: job.losses,
    priority: job.priority,
    labels: job.plan.labels,
    exclusive: [...new Set(job.names.map(bareName))],
    after: job.plan.after,
    schedule: job.origin?.schedule ?? null,
    period: job.origin?.period ?? null,
    createdAt: isoTime(job.createdAt),
    startedAt: isoTimeOrNull(job.startedAt),
    endedAt: hasEnded(job.state) ? isoTime(job.endedAt) : null,
    deadlineAt: isoTimeOrNull(job.deadlineAt),
    checkpoints: await summariseCheckpoints(parts.connection, job),
    errors: isListed ? [] : job.errors.map(parseReport),
  };
}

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
export async function listJobs(parts: Parts, filter: JobFilter, limit: number, from = ''): Promise<Page<JobStatus>> {
  const deadline = performance.now() + SEARCH_MS;
  const found: StoredJob[] = [];
  let cursor = Buffer.from(from, 'base64url').toString();
  do {
    const { entries, next } = await parts.catalog.search(filter, cursor, SEARCH_STEP);
    // One more than the page holds, to know whether there is a next one.
    const taken = entries.slice(0, Math.max(limit + 1 - found.length, 20));
    cursor = taken.length < entries.length ? (taken.at(-1) as string) : next;
    const jobs = await Promise.all(taken.map((entry) => readJob(parts.connection, parseEntry(entry))));
    for (const [at, job] of jobs.entries()) {
      if (job && !job.purging && entryOf(job) === taken[at] && (filter.state?.includes(job.state) ?? true))
        found.push(job);
    }
  } while (cursor && found.length <= limit && performance.now() < deadline);

  const page = found.slice(0, limit);
  if (found.length > limit) cursor = entryOf(page.at(-1) as StoredJob);
  const items = await Promise.all(page.map((job) => describeJob(parts, job, true)));
  return { items, next: cursor ? Buffer.from(placeWithin(filter.team, cursor)).toString('base64url') : null };
}
