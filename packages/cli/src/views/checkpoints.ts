import { formatBytes } from '@spotbatch/protocol/limits';
import type { Checkpoint } from '@spotbatch/sdk';
import { table } from '../terminal/table.ts';
import { ago } from './wording.ts';

const BEFORE_END =
  'A unit whose checkpoint is from before the end succeeded without saving a final state, so the checkpoint may lack the last of its work.';

/** What to tell someone who may take a downloaded checkpoint for the unit's result. The store does not know of successes. */
export function warnUnlessFinal(
  { unit, sequence, final, beforeEnd }: Checkpoint,
  isFromStore: boolean,
): string | undefined {
  if (beforeEnd) {
    return `Checkpoint ${sequence} is from before the end of unit ${unit}, and may lack the last of its work: the unit succeeded without saving a final state.`;
  }
  if (!isFromStore || final) return undefined;
  return `Checkpoint ${sequence} was not saved as the final state of unit ${unit}, so it may lack the last of its work.`;
}

export async function describeCheckpoints(checkpoints: Checkpoint[]): Promise<string> {
  if (checkpoints.length === 0) return 'No checkpoints.';
  const rows = await table(checkpoints, {
    UNIT: ({ unit }) => unit,
    NUMBER: ({ sequence }) => sequence,
    SAVED: ({ savedAt }) => `${savedAt} (${ago(savedAt)})`,
    SIZE: ({ bytes }) => formatBytes(bytes),
    VERSION: ({ version }) => version ?? '',
    STATE: ({ final, beforeEnd }) => (final ? 'final' : beforeEnd ? 'before the end' : ''),
  });
  return checkpoints.some(({ beforeEnd }) => beforeEnd) ? `${rows}\n\n${BEFORE_END}` : rows;
}
