import type { JobStatus } from '@spotbatch/sdk';
import { oneLine } from '../terminal/printable.ts';
import { table } from '../terminal/table.ts';
import { describeAttempt } from './attempt.ts';
import { describeSaving } from './saving.ts';
import { ago, count, facts, indent, plural, timeBetween } from './wording.ts';

const MOST_ERRORS = 3;

const labelsOf = (job: JobStatus): string =>
  Object.entries(job.labels)
    .map(([name, value]) => `${name}=${oneLine(value)}`)
    .join(' ');

export function summarizeJob(job: JobStatus): string {
  const done = `${count(job.succeeded)} of ${count(job.completions)} succeeded`;
  return `${job.id} is ${job.state}: ${done}, ${count(job.running)} running, width ${count(job.width)}.`;
}

export function describeJob(job: JobStatus): string {
  const overview = facts({
    Reason: job.reason && [job.message, `(${job.reason})`].filter(Boolean).join(' '),
    Waiting: job.waiting?.message,
    Warning: job.warnings.join(' '),
    Task: job.task,
    Succeeded: `${count(job.succeeded)} of ${count(job.completions)} (${Math.floor((100 * job.succeeded) / job.completions)}%)`,
    Running: !job.endedAt && `${count(job.running)}, at width ${count(job.width)}`,
    Failed:
      job.failedAttempts + job.failedUnits > 0 &&
      `${plural(job.failedAttempts, 'attempt')} of a budget of ${count(job.retryBudget)}; ${plural(job.failedUnits, 'unit')} for good`,
    Uncharged:
      job.interruptions + job.losses > 0 && `${count(job.interruptions)} interrupted, ${count(job.losses)} lost`,
    Retried: job.generation > 1 && plural(job.generation - 1, 'time'),
    Priority: job.priority !== 0 && String(job.priority),
    Schedule: job.schedule,
    Period: job.period && `${job.period.start} to ${job.period.end}`,
    After: job.after.join(', '),
    Exclusive: job.exclusive.join(', '),
    Labels: labelsOf(job),
    Submitted: `${job.createdAt} (${ago(job.createdAt)})`,
    Deadline: !job.endedAt && job.deadlineAt,
    [job.endedAt ? 'Took' : 'Elapsed']: job.startedAt && timeBetween(job.startedAt, job.endedAt),
  });
  const parts = [`Job ${job.id}: ${job.state}\n${overview}`];
  if (job.checkpoints) parts.push(describeSaving(job.checkpoints));
  if (job.errors.length > 0) {
    const latest = job.errors.slice(0, MOST_ERRORS).map((attempt) => indent(describeAttempt(attempt)));
    parts.push(`Latest errors\n${latest.join('\n')}`);
  }
  if (job.failedAttempts > MOST_ERRORS) parts.push(`All failures by cause: spotbatch failures ${job.id}`);
  return parts.join('\n\n');
}

export async function describeJobs(jobs: JobStatus[]): Promise<string> {
  if (jobs.length === 0) return 'No jobs.';
  return table(jobs, {
    ID: (job) => job.id,
    TASK: (job) => job.task,
    STATE: (job) => job.state,
    SUCCEEDED: (job) => `${job.succeeded}/${job.completions}`,
    RUNNING: (job) => job.running,
    FAILURES: (job) => job.failedAttempts,
    SUBMITTED: (job) => ago(job.createdAt),
    NOTE: (job) => job.reason ?? job.waiting?.cause ?? '',
  });
}
