import { formatBytes } from '@spotbatch/protocol/limits';
import type { Checkpoint } from '@spotbatch/sdk';
import { table } from '../terminal/table.ts';
import { ago } from './wording.ts';

export async function describeCheckpoints(checkpoints: Checkpoint[]): Promise<string> {
  if (checkpoints.length === 0) return 'No checkpoints.';
  return table(checkpoints, {
    UNIT: ({ unit }) => unit,
    NUMBER: ({ sequence }) => sequence,
    SAVED: ({ savedAt }) => `${savedAt} (${ago(savedAt)})`,
    SIZE: ({ bytes }) => formatBytes(bytes),
    VERSION: ({ version }) => version ?? '',
  });
}
