// Finds the checkpoints of a unit's counterpart in the jobs that its own job resumes.
import type { UnitIdentity, UnitSource } from '@spotbatch/protocol/identity';
import { unlessAborted } from '../cancellation.ts';
import { CheckpointError } from '../errors.ts';
import { type JobAddress, jobPrefix, parseKey, type UnitAddress, unitPrefix } from '../layout.ts';
import type { CheckpointRef } from '../ref.ts';
import type { Store } from '../stores/store.ts';
import { type Catalog, findJobs, listCheckpoints } from '../upkeep/catalog.ts';
import { readPointer } from '../upkeep/item-pointers.ts';

interface Search {
  store: Store;
  signal: AbortSignal;
  address: UnitAddress;
  identity: UnitIdentity | undefined;
}

/** Throws if a checkpoint names another task or item than the unit's. A task or item that either side does not name is not compared. */
export function requireSameUnit(refs: CheckpointRef[], own: Pick<UnitIdentity, 'task' | 'item'> | undefined): void {
  for (const { key, identity: saved } of refs) {
    if (!own || !saved) continue;
    if (saved.task !== own.task) {
      throw new CheckpointError(
        'other_unit',
        `The checkpoint ${key} was saved by the task "${saved.task}", and "${own.task}" restores only its own. Check resumeFrom.`,
      );
    }
    if (own.item !== undefined && saved.item !== undefined && saved.item !== own.item) {
      throw new CheckpointError(
        'other_unit',
        `The checkpoint ${key} was saved for another item than this unit's, so it is not restored. Submit a new job; to resume by index whatever the items, add resumeBy: position.`,
      );
    }
  }
}

/** Any one of the job's checkpoints, since each describes the job. Undefined if it has committed none. */
async function sampleOf({ store, signal }: Search, job: JobAddress): Promise<CheckpointRef | undefined> {
  let problem: string | undefined;
  for (let from = 0; ; ) {
    const [first] = await store.list(jobPrefix(job), { after: unitPrefix({ ...job, unit: from }), limit: 1 }, signal);
    const unit = first && parseKey(first.key)?.unit;
    if (unit === undefined) break;
    const { checkpoints, problems } = await listCheckpoints(store, { ...job, unit }, signal);
    if (checkpoints[0]) return checkpoints[0];
    problem ??= problems[0];
    from = unit + 1;
  }
  if (problem === undefined) return undefined;
  throw new CheckpointError('damaged', `Job ${job.job} has no intact checkpoint in ${store.url}. ${problem}`);
}

/** The latest job with this id that has checkpoints, and is older than the job that named it, if that is given. */
async function findLostJob(search: Search, id: string, successor: JobAddress | undefined) {
  const { store, signal, address } = search;
  for (const job of await unlessAborted(findJobs(store, { team: address.team, job: id }), signal)) {
    const isTooNew = successor && Number(job.incarnation) >= Number(successor.incarnation);
    const sample = isTooNew || jobPrefix(job) === jobPrefix(address) ? undefined : await sampleOf(search, job);
    if (sample) return { job, sample };
  }
  return undefined;
}

function requireMatchableItems({ identity }: Search, job: JobAddress, saved: UnitIdentity | undefined): void {
  if (saved?.item !== undefined && (saved.item === null) === (identity?.item === null)) return;
  const reason =
    saved?.item === undefined
      ? 'was created by spotbatch 0.1, so its checkpoints do not name their items, and Redis no longer has its items'
      : `has ${saved.item === null ? 'no items, while this job has' : 'items, while this job has none'}`;
  throw new CheckpointError(
    'other_unit',
    `Units cannot be matched by item: job "${job.job}" ${reason}. If each unit is to resume from the one with its index, submit the job with resumeBy: position.`,
  );
}

/** Finds a source job in the store. A job that Redis still had was checked at submission. Any other is checked here against
 * one of its checkpoints, which also names the next job in the chain. */
async function locate(search: Search, source: UnitSource, successor: JobAddress | undefined) {
  if (source.incarnation !== undefined) {
    return { job: { team: search.address.team, job: source.job, incarnation: String(source.incarnation) } };
  }
  const { job, sample } = (await findLostJob(search, source.job, successor)) ?? {};
  if (!job || !sample) return undefined;
  requireSameUnit([sample], search.identity && { task: search.identity.task });
  if (source.by === 'item') requireMatchableItems(search, job, sample.identity);
  const { resumeFrom, resumeBy = source.by } = sample.identity ?? {};
  return { job, next: resumeFrom === undefined ? undefined : { job: resumeFrom, by: resumeBy } };
}

/**
 * The checkpoints of the nearest counterpart that has any, intact or not. Undefined if none has. It throws if the store
 * has nothing of any of the jobs, which would otherwise make a wrong id or a wrong store a fresh start.
 */
export async function findResumed(
  search: Search,
  sources: UnitSource[],
): Promise<(Catalog & { owner: UnitAddress }) | undefined> {
  const { store, signal, address, identity } = search;
  const chain = [...sources];
  const visited: JobAddress[] = [];
  // The counterpart's index in the job that was looked at last, which a step by position carries on.
  let unit: number | null = address.unit;
  for (const source of chain) {
    const { job, next } = (await locate(search, source, visited.at(-1))) ?? {};
    if (!job) break;
    visited.push(job);
    if (next) chain.push(next);

    if (source.unit !== undefined) unit = source.unit;
    else if (source.by === 'item' && identity?.item) unit = await readPointer(store, job, identity.item, signal);
    if (unit === null) continue;
    const owner = { ...job, unit };
    const found = await listCheckpoints(store, owner, signal);
    requireSameUnit(found.checkpoints, identity && (source.by === 'item' ? identity : { task: identity.task }));
    if (found.checkpoints.length + found.problems.length > 0) return { ...found, owner };
  }
  for (const job of visited) if (await sampleOf(search, job)) return undefined;
  throw new CheckpointError(
    'missing',
    `resumeFrom names job "${sources[0]?.job}", but ${store.url} has no checkpoints of it for this team. Check the id; they are deleted when a job's retention ends.`,
  );
}
