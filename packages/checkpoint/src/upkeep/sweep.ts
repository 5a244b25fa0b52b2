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

/** What the ledger holds of one unit, read in one atomic step. */
export interface UnitHolding extends KeptCheckpoints {
  /** Of its live attempt. */
  fence: number | null;
  /** Then only its newest checkpoint stays. */
  succeeded?: boolean;
}

/** What a sweep needs of the ledger. */
export interface SweepLedger {
  /** A unit that the answer leaves out is not touched. */
  read(units: number[]): Promise<Map<number, UnitHolding>>;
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

/** An attempt's saves go one at a time, so those up to its latest commit are over. */
function canStillBeCommitted(key: string, { kept, fence }: UnitHolding): boolean {
  const writer = parseKey(key);
  if (writer?.fence !== fence) return false;
  const newest = kept[0] && parseKey(kept[0].key);
  return newest?.fence !== fence || writer.save > newest.save;
}

/**
 * The ledger is read after the listing. So whoever wrote a listed key had begun by then, and if it is not live in the
 * answer, it never will be again.
 */
async function byUnit<Item extends { key: string }>(items: Item[], ledger: SweepLedger) {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const { unit } = parseKey(item.key) ?? {};
    if (unit !== undefined && !groups.get(unit)?.push(item)) groups.set(unit, [item]);
  }
  const holdings = groups.size > 0 ? await ledger.read([...groups.keys()]) : undefined;
  return [...groups].flatMap(([unit, listed]) => {
    const holding = holdings?.get(unit);
    if (!holding || holding.kept.some(({ format }) => format > FORMAT)) return [];
    const kept = holding.succeeded ? holding.kept.slice(0, 1) : holding.kept;
    return [{ unit, holding, kept, listed, over: listed.filter(({ key }) => !canStillBeCommitted(key, holding)) }];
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
 * If it has forgotten some, they are adopted, and nothing goes until the next sweep.
 */
async function superseded(store: Store, ledger: SweepLedger, address: UnitAddress, held: UnitHolding, keys: string[]) {
  const newer = keys.filter((key) => isNewerThanLedger(key, held));
  const older = keys.filter((key) => !isNewerThanLedger(key, held));
  // A newer save with no marker may have been committed too. It stays until the unit has saved again or succeeded.
  if (held.fence !== null || !(held.succeeded ? newer.length > 0 : newer.some(isMarkerKey))) return older;
  try {
    const { kept, problems } = await findForgotten(store, address, held);
    if (!kept) return held.succeeded && problems.length === 0 ? keys : older;
    // The state in which a unit succeeded is not replaced by one from an attempt that Redis has forgotten.
    if (!(held.succeeded && held.kept[0]?.final)) await ledger.adopt(address.unit, kept);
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
      const writes = (await byUnit(page, ledger)).flatMap(({ over }) => over);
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
        const over = group.over.map(({ key }) => key);
        if (area === 'tmp') return over;
        const address = { ...scope, unit: group.unit };
        return unreferenced(store, await superseded(store, ledger, address, group.holding, over), group.kept);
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
