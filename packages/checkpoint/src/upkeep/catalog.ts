import { inParallel } from '../cancellation.ts';
import { CheckpointError, isDamage, isFault } from '../errors.ts';
import {
  idPrefix,
  isMarkerKey,
  type JobAddress,
  jobPrefix,
  markerKey,
  parseKey,
  type UnitAddress,
  unitPrefix,
} from '../layout.ts';
import { type CheckpointRef, requireFormat } from '../ref.ts';
import { type Listed, readWhole, type Store } from '../stores/store.ts';

/** A committed checkpoint, as the store alone knows it. */
export interface StoredCheckpoint extends CheckpointRef {
  unit: number;
}

export interface Catalog {
  /** By unit, and newest first within one. */
  checkpoints: StoredCheckpoint[];
  /** Markers that cannot be read. */
  problems: string[];
}

const PAGE = 1000;

async function readMarker(store: Store, key: string, signal?: AbortSignal): Promise<StoredCheckpoint> {
  const text = (await readWhole(store, key, signal)).toString();
  try {
    const ref: CheckpointRef = JSON.parse(text).checkpoint;
    requireFormat(ref.format ?? 0, key);
    const { unit } = parseKey(key) ?? {};
    const isWhole = markerKey(ref.key) === key && [ref.sequence, ref.size].every(Number.isSafeInteger);
    if (isWhole && unit !== undefined) return { ...ref, unit };
  } catch (error) {
    if (isFault(error, 'newer_format')) throw error;
  }
  throw new CheckpointError('damaged', `${key} does not describe a checkpoint.`);
}

export async function readMarkers(store: Store, listed: Listed[], signal?: AbortSignal): Promise<Catalog> {
  const catalog: Catalog = { checkpoints: [], problems: [] };
  const markers = listed.filter(({ key }) => isMarkerKey(key));
  await inParallel(markers, 8, signal, async ({ key }, signal) => {
    try {
      catalog.checkpoints.push(await readMarker(store, key, signal));
    } catch (error) {
      if (!isDamage(error)) throw error;
      // A marker that has gone since the listing was pruned.
      if (error.fault === 'damaged') catalog.problems.push(error.message);
    }
  });
  // A number is used twice only after the first checkpoint with that number was discarded, so the later attempt's counts.
  const fenceOf = ({ key }: CheckpointRef) => parseKey(key)?.fence ?? 0;
  catalog.checkpoints.sort((a, b) => a.unit - b.unit || b.sequence - a.sequence || fenceOf(b) - fenceOf(a));
  return catalog;
}

/** One unit's committed checkpoints, with no ledger. */
export async function listCheckpoints(store: Store, address: UnitAddress, signal?: AbortSignal): Promise<Catalog> {
  return readMarkers(store, await store.list(unitPrefix(address), {}, signal), signal);
}

/** A page of a job's committed checkpoints, with no ledger. It holds whole units; `nextUnit` begins the next page. */
export async function listJobCheckpoints(store: Store, job: JobAddress, fromUnit = 0) {
  const listed = await store.list(jobPrefix(job), { after: unitPrefix({ ...job, unit: fromUnit }), limit: PAGE });
  const last = listed.length === PAGE ? listed.at(-1)?.key : undefined;
  const lastUnit = last === undefined ? undefined : parseKey(last)?.unit;
  if (lastUnit === undefined) return { ...(await readMarkers(store, listed)), nextUnit: null };
  const rest = await store.list(unitPrefix({ ...job, unit: lastUnit }), { after: last });
  return { ...(await readMarkers(store, listed.concat(rest))), nextUnit: lastUnit + 1 };
}

/** The jobs that have had this id and left checkpoints, the latest first. One of them can be given as `resumeFrom`. */
export async function findJobs(store: Store, { team, job }: Omit<JobAddress, 'incarnation'>): Promise<JobAddress[]> {
  const found: { address: JobAddress; fence: number }[] = [];
  for (const incarnation of await store.folders(idPrefix({ team, job }))) {
    const address = { team, job, incarnation };
    const [first] = await store.list(jobPrefix(address), { limit: 1 });
    // Fences rise across jobs too, and jobs with one id do not overlap in time, so any of its fences dates a job.
    if (first) found.push({ address, fence: parseKey(first.key)?.fence ?? 0 });
  }
  return found.sort((a, b) => b.fence - a.fence).map(({ address }) => address);
}
