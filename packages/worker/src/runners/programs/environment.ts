import { textOf } from '../../programs/arguments.ts';
import { PermanentError } from '../../tasks/definition.ts';
import type { Unit } from '../../tasks/unit.ts';

/** Linux's limit on one variable or argument, less room for a name. It holds everywhere, so that all workers agree. */
const MOST_BYTES = 128 * 1024 - 64;

/** One run's variables, over its task's. Null leaves a variable unset, whatever the task's `env` holds. */
export type RunEnvironment = Record<string, string | null>;

export function unitEnvironment(unit: Unit): RunEnvironment {
  const [index, completions] = [String(unit.index), String(unit.completions)];
  return {
    SPOTBATCH_JOB_ID: unit.jobId,
    SPOTBATCH_INDEX: index,
    SPOTBATCH_COMPLETIONS: completions,
    SPOTBATCH_ATTEMPT: String(unit.attempt),
    SPOTBATCH_FENCE: String(unit.fence),
    SPOTBATCH_IDEMPOTENCY_KEY: unit.idempotencyKey,
    SPOTBATCH_PERIOD_START: unit.period?.start ?? null,
    SPOTBATCH_PERIOD_END: unit.period?.end ?? null,
    JOB_COMPLETION_INDEX: index,
    AWS_BATCH_JOB_ARRAY_INDEX: index,
    CLOUD_RUN_TASK_INDEX: index,
    CLOUD_RUN_TASK_COUNT: completions,
  };
}

/** Leaving out a variable that does not fit would let `rm -r "out/$SPOTBATCH_ITEM"` run without it. */
export function checkFits(text: string, what: 'item' | 'params' | 'argument'): string {
  const bytes = Buffer.byteLength(text);
  if (bytes <= MOST_BYTES && !text.includes('\0')) return text;
  const fault = bytes > MOST_BYTES ? `${bytes} bytes, where ${MOST_BYTES} fit` : 'a NUL character';
  throw new PermanentError(
    `A program cannot be given this ${what === 'params' ? "job's params" : what}: ${fault}. Let it read its input from files, with --input-files (inputFiles in a task file).`,
    { failJob: what === 'params' },
  );
}

export function inputEnvironment({ item, params }: Unit): RunEnvironment {
  return {
    SPOTBATCH_ITEM: item === undefined ? null : checkFits(textOf(item), 'item'),
    SPOTBATCH_PARAMS: checkFits(JSON.stringify(params), 'params'),
  };
}
