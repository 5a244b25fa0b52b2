import { inspect } from 'node:util';
import { CheckpointError } from '@spotbatch/checkpoint';
import type { Ending } from '@spotbatch/ledger';
import type { TaskError } from '@spotbatch/protocol';
import type { PreparedTask } from '../tasks/prepare.ts';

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

/** Applies the task's rules to an error. */
export function failureOf(thrown: unknown, rules: PreparedTask['onError']): Ending {
  const error = describeError(thrown);
  if (thrown instanceof CheckpointError && thrown.consequence !== 'fail_attempt') {
    const plain = { name: 'CheckpointError', code: thrown.fault, message: thrown.message };
    if (thrown.consequence === 'fail_unit') return { outcome: 'failed', error: plain, action: 'fail-unit' };
    return { outcome: 'interrupted', error: plain, delayMs: HAND_BACK_MS };
  }
  const { spotbatchAction, exitCode } = Object(thrown) as Record<string, unknown>;
  if (spotbatchAction === 'fail-unit' || spotbatchAction === 'fail-job') {
    return { outcome: 'failed', error, action: spotbatchAction };
  }
  const rule = rules.find(
    ({ codes, exitCodes }) =>
      (!codes && !exitCodes) ||
      codes?.some((code) => code === error.code || code === error.name) ||
      exitCodes?.includes(exitCode as number),
  );
  if (rule?.action === 'retry-free') return { outcome: 'failed', error, action: 'retry', waivers: rule.times };
  return { outcome: 'failed', error, action: rule?.action ?? 'retry' };
}
