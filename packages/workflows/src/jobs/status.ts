// A job's status as the API gives it, with the words that say why it waits or why it ended.
import { isoOf, isoOrNull } from '@spotbatch/calendar';
import {
  bareName,
  currentScriptError,
  type JobFilter,
  type JobRef,
  keyPatternOf,
  type Ledger,
  parseReport,
  type StoredJob,
} from '@spotbatch/ledger';
import type { JobStatus, Page } from '@spotbatch/protocol';
import { formatDuration } from '@spotbatch/protocol/duration';
import { hasEnded } from '@spotbatch/protocol/states';
import { plural } from '@spotbatch/protocol/wording';
import { describeHeldName } from './exclusive-names.ts';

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

async function explainWait(ledger: Ledger, job: StoredJob, isListed: boolean): Promise<JobStatus['waiting']> {
  const error = currentScriptError(job);
  if (error && !hasEnded(job.state)) {
    const message = `Redis keeps refusing a step of this job: ${error}. Ask the admin to check the keys ${keyPatternOf(job)}, or submit the job under a new id.`;
    return { cause: 'error', message };
  }
  if (job.state === 'pending') {
    if (job.awaiting.length > 0)
      return { cause: 'after', message: `Waiting for ${job.awaiting.join(', ')} to finish.` };
    const held = await ledger.jobs.names.findHeld(job);
    if (held) return { cause: 'exclusive', message: `${describeHeldName(job, held)}.` };
    const message = `Waiting for a width of ${job.width} within the cap of team "${job.team}". Narrow this job or another.`;
    return (await ledger.teams.shares.isWaiting(job)) ? { cause: 'team_cap', message } : null;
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
  const { workers } = await (isListed
    ? ledger.workers.fleet.recentTask(job.task)
    : ledger.workers.fleet.readTask(job.task));
  if (workers === 0) {
    const message = `No live worker has the task "${job.task}". Start one that does, or check the task's name.`;
    return { cause: 'no_worker', message };
  }
  if (job.now - Math.max(job.createdAt, job.resumedAt) < PICK_UP_MS) return null;
  const message = `No free capacity on the ${plural(workers, 'worker')} with the task "${job.task}". Add workers, or raise their concurrency.`;
  return { cause: 'no_capacity', message };
}

/** A job that `isListed` is described more cheaply: without its errors, and with a count of workers up to a second old. */
export async function describeJob(ledger: Ledger, job: StoredJob, isListed = false): Promise<JobStatus> {
  const hasVerdict = job.state === 'stopping' || job.state === 'failed' || job.state === 'cancelled';
  return {
    id: job.id,
    team: job.team,
    task: job.task,
    state: job.state,
    reason: hasVerdict ? job.reason : null,
    message: hasVerdict ? explainVerdict(job) : null,
    waiting: await explainWait(ledger, job, isListed),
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
    createdAt: isoOf(job.createdAt),
    startedAt: isoOrNull(job.startedAt),
    endedAt: hasEnded(job.state) ? isoOf(job.endedAt) : null,
    deadlineAt: isoOrNull(job.deadlineAt),
    checkpoints: await ledger.queries.checkpointSummary(job),
    errors: isListed ? [] : job.errors.map(parseReport),
  };
}

export async function readJobStatus(ledger: Ledger, ref: JobRef): Promise<JobStatus> {
  return describeJob(ledger, await ledger.jobs.require(ref));
}

export async function listJobStatuses(
  ledger: Ledger,
  filter: JobFilter,
  limit: number,
  cursor?: string,
): Promise<Page<JobStatus>> {
  const { items, next } = await ledger.queries.list(filter, limit, cursor);
  return { items: await Promise.all(items.map((job) => describeJob(ledger, job, true))), next };
}
