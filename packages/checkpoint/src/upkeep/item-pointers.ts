// A pointer leads from an item's name to its unit, so that a job that resumes this one finds a checkpoint with one
// request, and with no Redis.
import { CheckpointError, isFault } from '../errors.ts';
import { type JobAddress, jobPrefix, type UnitAddress } from '../layout.ts';
import { readWhole, type Store } from '../stores/store.ts';

const pointerKey = (job: JobAddress, item: string) => `${jobPrefix(job)}items/${item}`;

const pointerText = (item: string, unit: number) => `${JSON.stringify({ item, unit })}\n`;

/** Call this before the unit's first commit. Every attempt writes the same bytes, so a late write does no harm. */
export function writePointer(store: Store, address: UnitAddress, item: string, signal: AbortSignal): Promise<void> {
  return store.put(pointerKey(address, item), Buffer.from(pointerText(item, address.unit)), signal);
}

/** The index of the job's unit with this item, or null if no such unit has begun a save. */
export async function readPointer(store: Store, job: JobAddress, item: string, signal: AbortSignal) {
  const key = pointerKey(job, item);
  let text: string;
  try {
    text = (await readWhole(store, key, signal)).toString();
  } catch (error) {
    if (isFault(error, 'missing')) return null;
    throw error;
  }
  const unit = Number(/"unit":(\d+)/.exec(text)?.[1]);
  if (text === pointerText(item, unit)) return unit;
  throw new CheckpointError(
    'damaged',
    `${key} in ${store.url} does not name a unit. Submit a job without this item, or with resumeBy: position.`,
  );
}
