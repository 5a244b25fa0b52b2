import type { UnitResult } from '@spotbatch/sdk';
import { write } from '../terminal/output.ts';

const BLOCK_CHARACTERS = 64 * 1024;

/** Writes a line for each unit, in blocks, and stops early when nobody reads any more. */
export async function writeUnits(
  units: AsyncIterable<UnitResult>,
  lineOf: (unit: UnitResult) => string,
): Promise<void> {
  let block = '';
  try {
    for await (const unit of units) {
      block += lineOf(unit);
      if (block.length < BLOCK_CHARACTERS) continue;
      const full = block;
      block = '';
      if (!(await write(full))) return;
    }
  } finally {
    await write(block);
  }
}
