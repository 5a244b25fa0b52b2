import { previewTriggers, readTiming } from '@spotbatch/calendar';
import { formatBytes, LIMITS, previewBody, scheduleFields, scheduleSpec, validate } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { Schedule } from '@spotbatch/sdk';
import { z } from 'zod';
import type { ItemFlags } from '../job-flags.ts';
import { besideJobFile, readFields } from './job-file.ts';

async function collectItems(path: string, flags: ItemFlags): Promise<unknown[]> {
  const { readItems } = await import('../items/read-items.ts');
  const items: unknown[] = [];
  let bytes = 0;
  for await (const item of readItems(path, flags)) {
    items.push(item);
    bytes += Buffer.byteLength(JSON.stringify(item));
    if (bytes <= LIMITS.scheduleItemsBytes) continue;
    const limit = formatBytes(LIMITS.scheduleItemsBytes);
    throw new SpotbatchError('too_large', `${path}: a schedule's items are over the limit of ${limit}.`);
  }
  return items;
}

/** The spec in a schedule file, checked. Items from a file are read now, and are part of the spec from then on. */
export async function readScheduleFile(path: string, flags: ItemFlags): Promise<Schedule> {
  const spec = await readFields(path, 'name: reconcile');
  const job = spec.job as { items?: unknown } | null | undefined;
  if (typeof job?.items === 'string') job.items = await collectItems(besideJobFile(job.items, path), flags);
  readTiming(validate(scheduleSpec, spec, 'schedule'));
  validate(z.object({ name: scheduleFields.name }), spec, 'schedule');
  return spec as Schedule;
}

export const previewLocally = (fields: object): string[] => previewTriggers(validate(previewBody, fields, 'schedule'));
