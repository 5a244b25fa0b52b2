import type { CheckpointLedger, UploadTurns } from '@spotbatch/checkpoint';
import type { PaceReport } from '@spotbatch/protocol';

/** All that an attempt's checkpoints need of the dispatcher. */
export interface SaveCalls extends CheckpointLedger, UploadTurns {
  measure(report: PaceReport): Promise<unknown>;
}

export const SAVE_METHODS = [
  'kept',
  'commit',
  'discard',
  'measure',
  'ask',
  'giveBack',
  'leave',
] as const satisfies (keyof SaveCalls)[];

/** Makes each of the calls a message. */
export function saveCallsOver(send: (method: string, args: unknown[]) => Promise<unknown>): SaveCalls {
  const entries = SAVE_METHODS.map((method) => [method, (...args: unknown[]) => send(method, args)]);
  return Object.fromEntries(entries);
}
