import { inParallel } from '../cancellation.ts';
import { isFault } from '../errors.ts';
import { isNewerThanLedger, type KeptCheckpoints } from '../keeping.ts';
import {
  type Area,
  isMarkerKey,
  type JobAddress,
  jobPrefix,
  markerKey,
  parseKey,
  teamPrefix,
  type UnitAddress,
  unitPrefix,
} from '../layout.ts';
import { type CheckpointRef, FORMAT } from '../ref.ts';
import { type Store, UNFINISHED_PAGE } from '../stores/store.ts';
import { fileKeys, mark, ownKeys } from '../transfer/tidy.ts';
import { findForgotten } from './adoption.ts';

const PAGE = 1000;
const AT_ONCE = 8;

/** What the ledger records of one unit, read in one atomic step. */
export interface UnitRecord extends KeptCheckpoints {
  /** The fence of the unit's live attempt. */
  fence: number | null;
  /** A unit that has succeeded keeps only its newest checkpoint. */
  succeeded?: boolean;
}

/** What a sweep needs of the ledger. */
export interface SweepLedger {
  /** A unit that the answer leaves out is not touched. */
  read(units: number[]): Promise<Map<number, UnitRecord>>;
  /** Replaces a unit's list with one that begins with a forgotten checkpoint, unless the unit has moved on since. */
  adopt(unit: number, kept: CheckpointRef[]): Promise<unknown>;
}

export interface SweepStep {
  deleted: number;
  abandoned: number;
  /** Committed checkpoints whose worker died before it could mark them. */
  marked: number;
  /** For the next step, or null after the last. */
  cursor: string | null;
}

const PASSES = [
  ['tmp', 'objects'],
  ['tmp', 'unfinished'],
  ['jobs', 'unfinished'],
  ['jobs', 'objects'],
] as const;

const prefixOf = (scope: JobAddress | UnitAddress, area: Area) =>
  'unit' in scope ? unitPrefix(scope, area) : jobPrefix(scope, area);

/** An attempt's saves go one at a time, so only those after its latest commit can still be committed. */
function canStillBeCommitted(key: string, { kept, fence }: UnitRecord): boolean {
  const writer = parseKey(key);
  if (writer?.fence !== fence) return false;
  const newest = kept[0] && parseKey(kept[0].key);
  return newest?.fence !== fence || writer.save > newest.save;
}

/**
 * Groups listed keys by unit, with each unit's record. The ledger is read after the listing, so the attempt that wrote a
 * listed key had begun by then. If that attempt is not live in the answer, it never will be again.
 */
async function byUnit<Item extends { key: string }>(items: Item[], ledger: SweepLedger) {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const { unit } = parseKey(item.key) ?? {};
    if (unit !== undefined && !groups.get(unit)?.push(item)) groups.set(unit, [item]);
  }
  const records = groups.size > 0 ? await ledger.read([...groups.keys()]) : undefined;
  return [...groups].flatMap(([unit, listed]) => {
    const record = records?.get(unit);
    if (!record || record.kept.some(({ format }) => format > FORMAT)) return [];
    const kept = record.succeeded ? record.kept.slice(0, 1) : record.kept;
    return [{ unit, record, kept, listed, finished: listed.filter(({ key }) => !canStillBeCommitted(key, record)) }];
  });
}

async function unreferenced(store: Store, keys: string[], kept: CheckpointRef[]): Promise<string[]> {
  const isFile = (key: string) => key.endsWith('.blob');
  const own = new Set(kept.flatMap(ownKeys));
  const files = await fileKeys(store, keys.some(isFile) ? kept : []);
  return keys.filter((key) => (isFile(key) ? files.complete && !files.keys.has(key) : !own.has(key)));
}

/**
 * Of keys that can no longer be committed, those that provably belong to no checkpoint which the ledger has forgotten.
 * If the ledger has forgotten some, they are adopted, and nothing goes until the next sweep.
 */
async function superseded(store: Store, ledger: SweepLedger, address: UnitAddress, record: UnitRecord, keys: string[]) {
  const newer = keys.filter((key) => isNewerThanLedger(key, record));
  const older = keys.filter((key) => !isNewerThanLedger(key, record));
  // A newer save with no marker may have been committed too. It stays until the unit has saved again or succeeded.
  if (record.fence !== null || !(record.succeeded ? newer.length > 0 : newer.some(isMarkerKey))) return older;
  try {
    const { kept, problems } = await findForgotten(store, address, record);
    if (!kept) return record.succeeded && problems.length === 0 ? keys : older;
    // The state in which a unit succeeded is not replaced by one from an attempt that Redis has forgotten.
    if (!(record.succeeded && record.kept[0]?.final)) await ledger.adopt(address.unit, kept);
  } catch (error) {
    if (!isFault(error, 'newer_format')) throw error;
  }
  return [];
}

/**
 * One bounded step of cleaning a job or one unit: temporary keys, unfinished uploads and superseded objects go, missing
 * markers are written, and forgotten checkpoints are adopted. Safe while attempts run, and beside other sweeps.
 */
export async function sweep(
  store: Store,
  scope: JobAddress | UnitAddress,
  ledger: SweepLedger,
  cursor: string | null = null,
): Promise<SweepStep> {
  const step: SweepStep = { deleted: 0, abandoned: 0, marked: 0, cursor: null };
  let [first, after]: [number, string | undefined] = cursor ? JSON.parse(cursor) : [0, undefined];
  for (const [pass, [area, what]] of PASSES.entries()) {
    if (pass < first) continue;
    const prefix = prefixOf(scope, area);
    let last: string | undefined;

    if (what === 'unfinished') {
      const page = await store.unfinished(prefix, after);
      const writes = (await byUnit(page, ledger)).flatMap(({ finished }) => finished);
      await inParallel(writes, AT_ONCE, undefined, (write) => store.abandon(write));
      step.abandoned += writes.length;
      last = page[UNFINISHED_PAGE - 1]?.key;
    } else {
      const page = await store.list(prefix, { after, limit: PAGE });
      const garbage = await inParallel(await byUnit(page, ledger), AT_ONCE, undefined, async (group) => {
        const keys = new Set(group.listed.map(({ key }) => key));
        for (const ref of group.kept.filter(({ key }) => keys.has(key) && !keys.has(markerKey(key)))) {
          await mark(store, { ...scope, unit: group.unit }, ref);
          step.marked++;
        }
        const finished = group.finished.map(({ key }) => key);
        if (area === 'tmp') return finished;
        const address = { ...scope, unit: group.unit };
        return unreferenced(store, await superseded(store, ledger, address, group.record, finished), group.kept);
      });
      await store.delete(garbage.flat());
      step.deleted += garbage.flat().length;
      last = page[PAGE - 1]?.key;
    }
    if (last) return { ...step, cursor: JSON.stringify([pass, last]) };
    after = undefined;
  }
  return step;
}

/** One bounded step of deleting all of a job. Repeat it until `done`, which means that it found nothing. */
export async function deleteJob(store: Store, job: JobAddress): Promise<{ deleted: number; done: boolean }> {
  let deleted = 0;
  for (const area of ['tmp', 'jobs'] as const) {
    const writes = await store.unfinished(jobPrefix(job, area));
    await inParallel(writes, AT_ONCE, undefined, (write) => store.abandon(write));
    const listed = await store.list(jobPrefix(job, area), { limit: PAGE });
    await store.delete(listed.map(({ key }) => key));
    deleted += writes.length + listed.length;
  }
  return { deleted, done: deleted === 0 };
}

/** A page of the keys of all that a team's jobs have committed, for deleting them. */
export async function listTeamObjects(store: Store, team: string): Promise<string[]> {
  return (await store.list(teamPrefix(team), { limit: PAGE })).map(({ key }) => key);
}
