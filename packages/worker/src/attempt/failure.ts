import { inspect } from 'node:util';
import { CheckpointError } from '@spotbatch/checkpoint';
import type { TaskError } from '@spotbatch/protocol';
import type { AttemptResult } from '../runners/protocol.ts';

const MOST_CAUSES = 3;
/** How long a unit rests after this worker could not reach its checkpoints. */
const HAND_BACK_MS = 5000;

/** Tasks can throw anything. The stack includes those of the error's causes. */
export function describeError(thrown: unknown, depth = 0): TaskError {
  try {
    const { name, message, code, stack, cause } = Object(thrown) as Record<string, unknown>;
    if (typeof message !== 'string')
      return { name: 'Error', message: typeof thrown === 'string' ? thrown : inspect(thrown) };
    const error: TaskError = { name: typeof name === 'string' ? name : 'Error', message };
    if (typeof code === 'string' || typeof code === 'number') error.code = String(code);
    if (typeof stack === 'string') error.stack = stack;
    if (cause !== undefined && depth < MOST_CAUSES) {
      const inner = describeError(cause, depth + 1);
      error.stack = `${error.stack ?? message}\nCaused by: ${inner.stack ?? inner.message}`;
    }
    return error;
  } catch {
    return { name: 'Error', message: 'The task threw something that cannot be read' };
  }
}

/** What `boundary()` throws and `signal` gives as its reason. */
export class Interruption extends Error {
  override readonly name = 'Interruption';
}

/** A program's processes or files were lost by a fault of the machine's, with nothing known of how far it had got. */
export class ProgramLost extends Error {
  override readonly name = 'ProgramLost';
}

export const interrupted = (why: string): { outcome: 'interrupted'; error: TaskError } => ({
  outcome: 'interrupted',
  error: { name: 'Interruption', message: why },
});

/** How an attempt ends that has thrown this. */
export function resultOfError(thrown: unknown): AttemptResult {
  const error = describeError(thrown);
  if (thrown instanceof CheckpointError && thrown.consequence !== 'fail_attempt') {
    const plain = { name: 'CheckpointError', code: thrown.fault, message: thrown.message };
    if (thrown.consequence === 'fail_unit') return { outcome: 'failed', error: plain, action: 'fail-unit' };
    return { outcome: 'interrupted', error: plain, delayMs: HAND_BACK_MS };
  }
  if (thrown instanceof ProgramLost) return { outcome: 'lost', error };
  const { spotbatchAction: action, exitCode } = Object(thrown) as Record<string, unknown>;
  if (action === 'fail-unit' || action === 'fail-job') return { outcome: 'failed', error, action };
  return { outcome: 'failed', error, exitCode: typeof exitCode === 'number' ? exitCode : undefined };
}
