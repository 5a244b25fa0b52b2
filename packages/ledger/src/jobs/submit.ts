import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { JobPlan } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { type ItemFields, storeItems } from '../items/store-items.ts';
import { type JobRef, jobKey, KEYS } from '../keys.ts';
import type { Parts } from '../parts.ts';
import type { Intent } from './catalog.ts';
import { declaredNames, type Sighting, teamName, watchJob } from './names.ts';
import { refusalOf } from './refusal.ts';
import type { ResumeChain } from './resume-sources.ts';
import { type Origin, readJob, type StoredJob } from './stored-job.ts';
import { INTENT_EXPIRES_MS, type Upkeep, VISIT_EVERY_MS } from './upkeep.ts';
import { isSameJson } from './uploads.ts';

/** How long the upload of a repeated submission is kept, so that the client can replay that call too. */
const SPARE_UPLOAD_MS = 300_000;

export interface NewJob extends JobRef {
  plan: JobPlan;
  /** JSON text. */
  params: string;
  /** JSON texts, or the name of the upload that holds them. */
  items?: string[] | string | undefined;
  origin?: Origin | undefined;
  resumes?: ResumeChain | undefined;
  /** Exclusive names beyond those of the plan and the task. */
  names?: string[] | undefined;
  /** A time on Redis's clock after which the job must not be created. */
  createBy?: number | undefined;
}

function fieldsOf(job: NewJob, items: ItemFields, declared: string | undefined, after: Sighting[]): string {
  const { plan, team } = job;
  const own = [...(plan.exclusive ? [plan.exclusive] : []), ...(job.names ?? [])].map((name) => teamName(team, name));
  return JSON.stringify({
    plan: JSON.stringify(plan),
    origin: job.origin && JSON.stringify(job.origin),
    ...items,
    names: [...new Set([...own, ...declaredNames(team, declared)])].join(' '),
    awaiting: plan.after.filter((_, at) => after[at]?.state !== 'finished').join(' '),
    afterIncarnations: after.map(({ incarnation }) => incarnation).join(' ') || undefined,
    completions: plan.completions,
    width: plan.width,
    retryBudget: plan.retryBudget,
    unitAttempts: plan.unitAttempts ?? undefined,
    maxFailedUnits: plan.maxFailedUnits ?? undefined,
    maxLosses: plan.maxLosses,
    backoffMs: plan.backoff.initialMs,
    backoffMaxMs: plan.backoff.maxMs,
    backoffPercent: Math.round(plan.backoff.factor * 100),
    deadlineMs: plan.deadlineMs ?? undefined,
  });
}

/** Looks at the jobs in `after`, and refuses one that does not exist. With `dependent`, each notes that id. */
export async function findDependencies(
  { connection }: Parts,
  job: JobRef & { plan: JobPlan },
  dependent?: string,
): Promise<Sighting[]> {
  const seen = await Promise.all(
    job.plan.after.map((id) => watchJob(connection, { team: job.team, id }, { dependent })),
  );
  const missing = job.plan.after.find((_, at) => seen[at]?.state === 'missing');
  if (missing === undefined || (await readJob(connection, job))) return seen;
  const message = `names "${missing}", but there is no such job. Submit that job first`;
  throw new SpotbatchError('invalid_input', `Invalid job: after ${message}.`, {
    problems: [{ field: 'after', message }],
  });
}

async function findDifference(
  parts: Parts,
  stored: StoredJob,
  job: NewJob,
  upload: string,
): Promise<string | undefined> {
  const fields = Object.keys({ ...job.plan, ...stored.plan }) as (keyof JobPlan)[];
  const field = fields.find((name) => !isDeepStrictEqual(stored.plan[name], job.plan[name]));
  if (field) return field === 'hasItems' ? 'items' : field.replace(/Ms$/, '');
  const params = await parts.connection.client.hget(jobKey(job), 'params');
  if (!isSameJson(params ?? 'null', job.params)) return 'params';
  const sameItems = !stored.upload || (await parts.uploads.areSame(job, stored.upload, upload, job.plan.completions));
  return sameItems ? undefined : 'items';
}

const beingDeleted = ({ id }: JobRef): SpotbatchError =>
  new SpotbatchError('unavailable', `An old job "${id}" is being deleted. Try again in a moment.`);

async function store(
  parts: Parts,
  job: NewJob,
  intent: Intent,
  after: Sighting[],
): Promise<{ job: StoredJob; created: boolean }> {
  const { connection, uploads, fleet } = parts;
  const [task, items] = await Promise.all([fleet.readTask(job.plan.task), storeItems(parts, job, intent.token)]);
  const fields = fieldsOf(job, items, task.exclusive, after);
  const args = [fields, job.params, job.createBy ?? ''];
  const [reply, stored] = await connection.durably(jobKey(job), () =>
    Promise.all([connection.run<string>('create', jobKey(job), args), readJob(connection, job)]),
  );
  if (reply === 'late') throw new SpotbatchError('unavailable', `Job "${job.id}" was not created in time.`);
  if (reply === 'incomplete') {
    const message = `Upload "${intent.token}" does not hold ${job.plan.completions} items. Send them all, then submit.`;
    throw new SpotbatchError('invalid_input', message);
  }
  // The read can overtake the write, where one of them had to be sent again.
  const current = stored ?? (await readJob(connection, job));
  const refuse = async (error: SpotbatchError): Promise<never> => {
    if (typeof job.items !== 'string') await uploads.abandon(job, intent.token);
    throw error;
  };
  if (!current || current.purging) return refuse(beingDeleted(job));
  const difference = reply === 'exists' && (await findDifference(parts, current, job, intent.token));
  // Its items may have gone with it, while they were compared.
  if (difference && (await readJob(connection, job))?.incarnation !== current.incarnation)
    return refuse(beingDeleted(job));
  if (difference) {
    const message = `Job "${job.id}" exists with another spec: ${difference} differs. Use a new id, or submit the same spec.`;
    return refuse(new SpotbatchError('conflict', message));
  }
  return { job: current, created: reply === 'created' };
}

/** Creates the job and starts it if it may. The same job again is returned as it now is. */
export async function submit(
  parts: Parts,
  upkeep: Upkeep,
  spec: NewJob,
): Promise<{ job: StoredJob; created: boolean }> {
  const { connection, catalog, admission, uploads } = parts;
  const after = await findDependencies(parts, spec, spec.id);
  const intent = { job: spec, token: typeof spec.items === 'string' ? spec.items : randomUUID() };
  const { job: stored, created } = await store(parts, spec, intent, after);

  // The items of a repeated submission are spare, and their intent stands until they are deleted.
  const hasSpareItems = spec.items && stored.upload !== intent.token;
  const readAndFile = () =>
    Promise.all([
      connection.durably(jobKey(spec), () => readJob(connection, spec)),
      connection.durably(KEYS.catalog, () =>
        catalog.file(stored, VISIT_EVERY_MS / 2, hasSpareItems ? undefined : intent),
      ),
    ]);
  const [job] = await (stored.state === 'pending' ? admission.admit(stored, readAndFile) : readAndFile());
  if (hasSpareItems) {
    await catalog.intend(intent, INTENT_EXPIRES_MS - SPARE_UPLOAD_MS);
    if (Array.isArray(spec.items)) await uploads.abandon(spec, intent.token);
  }
  if (!job || job.purging) throw beingDeleted(spec);
  if (!hasEnded(job.state)) return { job, created };

  const refusal = refusalOf(job.reason, job.detail, 'submit');
  // Whichever of several tries created it, none may acknowledge a job that was turned away at the door.
  if (refusal && !job.accepted) {
    await upkeep.purge(job, async () => true);
    throw refusal;
  }
  await upkeep.wrapUp(job);
  return { job, created };
}
