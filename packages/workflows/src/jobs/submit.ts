import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  type Intent,
  isSameJson,
  type JobRef,
  type Ledger,
  type NewJob,
  type ObservedJob,
  type StoredJob,
} from '@spotbatch/ledger';
import type { JobPlan } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { admit } from './admission.ts';
import { findDependencies } from './dependencies.ts';
import { purgeJob, wrapUp } from './lifecycle.ts';
import { refusalOf } from './refusal.ts';
import { findResumeChain } from './resume-sources.ts';
import { linkToResumedJobs } from './resuming-jobs.ts';
import { INTENT_EXPIRES_MS, VISIT_EVERY_MS } from './timing.ts';

/** How long the upload of a repeated submission is kept, so that the client can replay that call too. */
const SPARE_UPLOAD_MS = 300_000;

async function findDifference(
  ledger: Ledger,
  stored: StoredJob,
  job: NewJob,
  upload: string,
): Promise<string | undefined> {
  const fields = Object.keys({ ...job.plan, ...stored.plan }) as (keyof JobPlan)[];
  const field = fields.find((name) => !isDeepStrictEqual(stored.plan[name], job.plan[name]));
  if (field) return field === 'hasItems' ? 'items' : field.replace(/Ms$/, '');
  const params = await ledger.jobs.readParams(job);
  if (!isSameJson(params ?? 'null', job.params)) return 'params';
  const sameItems =
    !stored.upload || (await ledger.jobs.uploads.areSame(job, stored.upload, upload, job.plan.completions));
  return sameItems ? undefined : 'items';
}

const beingDeleted = ({ id }: JobRef): SpotbatchError =>
  new SpotbatchError('unavailable', `An old job "${id}" is being deleted. Try again in a moment.`);

async function store(
  ledger: Ledger,
  job: NewJob,
  intent: Intent,
  after: ObservedJob[],
): Promise<{ job: StoredJob; created: boolean }> {
  const { jobs, workers } = ledger;
  const [task, items] = await Promise.all([workers.fleet.readTask(job.plan.task), jobs.storeItems(job, intent.token)]);
  const { outcome, stored: current } = await jobs.create(job, items, task.exclusive, after);
  if (outcome === 'late') throw new SpotbatchError('unavailable', `Job "${job.id}" was not created in time.`);
  if (outcome === 'incomplete') {
    const message = `Upload "${intent.token}" does not hold ${job.plan.completions} items. Send them all, then submit.`;
    throw new SpotbatchError('invalid_input', message);
  }
  const refuse = async (error: SpotbatchError): Promise<never> => {
    if (typeof job.items !== 'string') await jobs.uploads.abandon(job, intent.token);
    throw error;
  };
  if (!current || current.purging) return refuse(beingDeleted(job));
  const difference = outcome === 'exists' && (await findDifference(ledger, current, job, intent.token));
  // The stored job may have been deleted, items and all, while the two were compared.
  if (difference && (await jobs.read(job))?.incarnation !== current.incarnation) return refuse(beingDeleted(job));
  if (difference) {
    const message = `Job "${job.id}" exists with another spec: ${difference} differs. Use a new id, or submit the same spec.`;
    return refuse(new SpotbatchError('conflict', message));
  }
  return { job: current, created: outcome === 'created' };
}

/** Creates the job and starts it if it may. The same job again is returned as it now is. */
export async function createAndAdmit(ledger: Ledger, spec: NewJob): Promise<{ job: StoredJob; created: boolean }> {
  const { catalog, uploads } = ledger.jobs;
  const after = await findDependencies(ledger, spec, spec.id);
  const intent = { job: spec, token: typeof spec.items === 'string' ? spec.items : randomUUID() };
  const { job: stored, created } = await store(ledger, spec, intent, after);

  // The items of a repeated submission are spare, and their intent stands until they are deleted.
  const hasSpareItems = spec.items && stored.upload !== intent.token;
  const readAndList = () =>
    Promise.all([
      ledger.jobs.readDurably(spec),
      catalog.putDurably(stored, VISIT_EVERY_MS / 2, hasSpareItems ? undefined : intent),
    ]);
  const [job] = await (stored.state === 'pending' ? admit(ledger, stored, readAndList) : readAndList());
  if (hasSpareItems) {
    await catalog.intend(intent, INTENT_EXPIRES_MS - SPARE_UPLOAD_MS);
    if (Array.isArray(spec.items)) await uploads.abandon(spec, intent.token);
  }
  if (!job || job.purging) throw beingDeleted(spec);
  if (!hasEnded(job.state)) return { job, created };

  const refusal = refusalOf(job.reason, job.detail, 'submit');
  // A job that admission refused at once is deleted and never acknowledged, whichever of several tries created it.
  if (refusal && !job.accepted) {
    await purgeJob(ledger, job, async () => true);
    throw refusal;
  }
  await wrapUp(ledger, job);
  return { job, created };
}

/** As `createAndAdmit`, for a job that may name another in `resumeFrom`. */
export async function submitJob(ledger: Ledger, spec: NewJob): Promise<{ job: StoredJob; created: boolean }> {
  const resumes = await findResumeChain(ledger, spec);
  await linkToResumedJobs(ledger, spec, resumes.toKeep);
  return createAndAdmit(ledger, { ...spec, resumes });
}

/** Throws what `submitJob` would for the jobs in `after` and `resumeFrom`, and stores nothing. */
export async function checkJob(ledger: Ledger, job: NewJob): Promise<void> {
  await findDependencies(ledger, job);
  await findResumeChain(ledger, job);
}
