// Works out each item's ItemNote when its job is submitted, so that a claim only has to read it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { itemDigest } from '@spotbatch/protocol/identity';
import type { StoredJob } from '../jobs/stored-job.ts';
import type { Uploads } from '../jobs/uploads.ts';
import type { JobRef } from '../keys.ts';
import { fingerprintsOf, Occurrences } from './occurrences.ts';

/** The items that are hashed between two turns of the event loop. */
const PAGE = 2000;

export interface ItemList {
  job: JobRef;
  upload: string;
  count: number;
  /** The JSON texts, where the request held them and they need not be read back. */
  inline: string[] | undefined;
}

async function* pagesOf(uploads: Uploads, { job, upload, count, inline }: ItemList): AsyncGenerator<string[]> {
  if (!inline) return yield* uploads.read(job, upload, count);
  for (let first = 0; first < count; first += PAGE) {
    if (first > 0) await nextTurn();
    yield inline.slice(first, first + PAGE);
  }
}

async function countOccurrences(uploads: Uploads, list: ItemList): Promise<Occurrences> {
  if (!list.inline) {
    const stored = new Occurrences(list.count);
    for await (const fingerprints of uploads.fingerprints(list.job, list.upload)) stored.add(fingerprints);
    // An upload that began under Redis format 1 lacks some.
    if (stored.size === list.count) return stored;
  }
  const occurrences = new Occurrences(list.count);
  for await (const items of pagesOf(uploads, list)) occurrences.add(fingerprintsOf(items));
  return occurrences;
}

/** For each item of the list, the index of the same occurrence of an equal item in the old job, or -1. */
async function findCounterparts(uploads: Uploads, list: ItemList, counts: Uint32Array, old: StoredJob) {
  const indexesOf = new Map<string, number[]>();
  let oldIndex = 0;
  for await (const items of uploads.read(old, old.upload as string, old.plan.completions)) {
    for (const digest of items.map(itemDigest)) {
      if (!indexesOf.get(digest)?.push(oldIndex)) indexesOf.set(digest, [oldIndex]);
      oldIndex++;
    }
  }
  const counterparts = new Int32Array(list.count);
  let index = 0;
  for await (const items of pagesOf(uploads, list)) {
    for (const digest of items.map(itemDigest)) {
      counterparts[index] = indexesOf.get(digest)?.[counts[index] as number] ?? -1;
      index++;
    }
  }
  return counterparts;
}

/** Stores a note for each item, with a column for each of `oldJobs`. Returns false if the list needs no notes. */
export async function noteItems(uploads: Uploads, list: ItemList, oldJobs: StoredJob[]): Promise<boolean> {
  const { counts, hasRepeats } = await countOccurrences(uploads, list);
  if (!hasRepeats && oldJobs.length === 0) return false;
  const columns: ArrayLike<number>[] = [counts];
  for (const old of oldJobs) columns.push(await findCounterparts(uploads, list, counts, old));
  await uploads.writeNotes(list.job, list.upload, list.count, (index) => columns.map((column) => column[index]).join());
  return true;
}
