import { messageOf } from '@spotbatch/protocol/errors';
import { encodeItem } from '@spotbatch/protocol/json';
import { formatBytes, LIMITS } from '@spotbatch/protocol/limits';
import type { TextFile } from '../files/text.ts';

/** JSON spells a character in at most six bytes, so shorter text makes an item that fits. */
const SURELY_FITS = LIMITS.itemBytes / 8;

/**
 * The most text that is held while looking for an item's end. The margin over the item limit is for padding and
 * escapes.
 */
export const LONGEST_SOURCE = 8 * LIMITS.itemBytes;

/**
 * Checks an item's size while its line is still known, which it no longer is when the submit checks it. `characters` is
 * the length of the item's source text.
 */
export function checkSize(file: TextFile, item: unknown, characters: number, line: () => number): void {
  if (characters <= SURELY_FITS) return;
  try {
    encodeItem(item, 0);
  } catch (error) {
    throw file.fault(messageOf(error).replace('items[0]', 'this item'), line());
  }
}

export function oversizedItemError(file: TextFile, line: number, remedy: string): Error {
  return file.fault(`this item is over the limit of ${formatBytes(LIMITS.itemBytes)}. ${remedy}`, line);
}
