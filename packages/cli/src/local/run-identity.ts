import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import { planJob, submission, validate } from '@spotbatch/protocol';
import type { Spec } from '@spotbatch/sdk';
import type { TaskSource } from '@spotbatch/worker';
import { previewJob } from '../preview.ts';
import { ItemSpool } from './item-spool.ts';

/** A label whose value is the same on every job that the same `run` command submits. */
export const RUN_LABEL = 'spotbatch/run';

export interface IdentifiedRun {
  spec: Spec;
  fingerprint: string;
  width: number;
}

/**
 * Checks the job, and computes a fingerprint of its spec, its items and its task file's path or its program. The width
 * is left out, and so is the tasks' code, so that either can be changed without losing the work that is done.
 */
export async function identifyRun(given: Spec, tasks: TaskSource, dir: string): Promise<IdentifiedRun> {
  const hash = createHash('sha256');
  let spool: ItemSpool | undefined;
  const { width, completions } = await previewJob(given, (json) => {
    spool ??= new ItemSpool(dir);
    spool.add(json);
    hash.update(`${json}\n`);
  });
  // The spec is hashed as a plan, so that the order and spelling of its fields do not matter.
  const plan = planJob(validate(submission, { ...given, items: undefined, completions, width: 1 }, 'job'));
  const code =
    'file' in tasks ? relative(dir, tasks.file) : [relative(dir, '.'), tasks.program.program, tasks.program.args];
  const fingerprint = hash
    .update(JSON.stringify([given.id, plan, code]))
    .digest('hex')
    .slice(0, 16);
  const spec = { ...given, items: spool?.items(), labels: { ...given.labels, [RUN_LABEL]: fingerprint } };
  return { spec, fingerprint, width };
}
