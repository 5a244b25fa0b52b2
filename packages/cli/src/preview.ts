import { encodeItem, type JobPlan, planJob, submission, validate } from '@spotbatch/protocol';
import { formatDuration } from '@spotbatch/protocol/duration';
import { checkItemCount } from '@spotbatch/protocol/json';
import type { Spec } from '@spotbatch/sdk';
import { shorten } from './terminal/printable.ts';
import { count, facts, plural } from './views/wording.ts';

const SHOWN_UNITS = 5;

export interface Preview extends JobPlan {
  id: string | null;
  params: unknown;
  /** The first few. */
  units: { index: number; item: unknown }[];
}

/** Checks a job and every item by the coordinator's own rules, without one. `keep` is given each item as JSON. */
export async function previewJob({ items, ...fields }: Spec, keep?: (line: string) => void): Promise<Preview> {
  const isStream = typeof items === 'object' && items !== null && Symbol.asyncIterator in items;
  const check = (given: object) => planJob(validate(submission, { ...fields, ...given }, 'job'));
  // A fault in the spec shows before a long read.
  check(isStream ? {} : { items });

  const first: unknown[] = [];
  let length = 0;
  for await (const item of items ?? []) {
    const line = encodeItem(item, length++);
    keep?.(line);
    if (first.length < SHOWN_UNITS) first.push(item);
  }
  if (items) checkItemCount(fields.completions, length);
  const { plan, params } = check(items ? { completions: length } : {});
  const units = Array.from({ length: Math.min(plan.completions, SHOWN_UNITS) }, (_, index) => ({
    index,
    item: first[index] ?? null,
  }));
  return { id: fields.id ?? null, ...plan, hasItems: length > 0, params: JSON.parse(params), units };
}

export function describePreview(job: Preview): string {
  const overview = facts({
    Id: job.id,
    Width: count(job.width),
    Budget: plural(job.retryBudget, 'failed attempt'),
    Timeout: job.attemptTimeoutMs !== null && `${formatDuration(job.attemptTimeoutMs)} an attempt`,
    Deadline: job.deadlineMs !== null && formatDuration(job.deadlineMs),
    Params: shorten(JSON.stringify(job.params)),
    ...Object.fromEntries(
      job.units.map(({ index, item }) => [`Unit ${index}`, job.hasItems && shorten(JSON.stringify(item))]),
    ),
  });
  return `Would submit ${plural(job.completions, 'unit')} of task ${job.task}.\n${overview}`;
}
