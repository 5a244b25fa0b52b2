import { messageOf } from '@spotbatch/protocol/errors';
import { encodeItem } from '@spotbatch/protocol/json';
import { formatBytes, LIMITS } from '@spotbatch/protocol/limits';
import type { TextFile } from '../files/text.ts';

/** JSON spells a character in at most six bytes, so shorter text makes an item that fits. */
const SURELY_FITS = LIMITS.itemBytes / 8;

/** More than this is never held while looking for an item's end. The margin is for padding and escapes. */
export const LONGEST_SOURCE = 8 * LIMITS.itemBytes;

/** Submitting checks every item, but by then its line is forgotten. `characters` is the length of its source. */
export function checkSize(file: TextFile, item: unknown, characters: number, line: () => number): void {
  if (characters <= SURELY_FITS) return;
  try {
    encodeItem(item, 0);
  } catch (error) {
    throw file.fault(messageOf(error).replace('items[0]', 'this item'), line());
  }
}

export function endlessItem(file: TextFile, line: number, remedy: string): Error {
  return file.fault(`this item is over the limit of ${formatBytes(LIMITS.itemBytes)}. ${remedy}`, line);
}
