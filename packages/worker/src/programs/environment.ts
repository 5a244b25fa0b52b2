import { PermanentError } from '../tasks/definition.ts';
import type { Unit } from '../tasks/unit.ts';
import { textOf } from './arguments.ts';

/** Linux's limit on one variable or argument, less room for a name. It holds everywhere, so that all workers agree. */
const MOST_BYTES = 128 * 1024 - 64;

export type Environment = Record<string, string | undefined>;

/** A run that lacks one of these must find it unset, whatever its task's `env` holds. */
const FOR_SOME_RUNS = ['SPOTBATCH_ITEM', 'SPOTBATCH_RESTORED', 'SPOTBATCH_PERIOD_START', 'SPOTBATCH_PERIOD_END'];

/** A task's own variables, over the worker's less spotbatch's, among which are its tokens and the address of Redis. */
export function taskEnvironment(own: Environment): Environment {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SPOTBATCH_'));
  return Object.fromEntries([...inherited, ...Object.entries(own).filter(([name]) => !FOR_SOME_RUNS.includes(name))]);
}

export function unitEnvironment(unit: Unit): Environment {
  const [index, completions] = [String(unit.index), String(unit.completions)];
  return {
    SPOTBATCH_JOB_ID: unit.jobId,
    SPOTBATCH_INDEX: index,
    SPOTBATCH_COMPLETIONS: completions,
    SPOTBATCH_ATTEMPT: String(unit.attempt),
    SPOTBATCH_FENCE: String(unit.fence),
    SPOTBATCH_IDEMPOTENCY_KEY: unit.idempotencyKey,
    SPOTBATCH_PERIOD_START: unit.period?.start,
    SPOTBATCH_PERIOD_END: unit.period?.end,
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

export function inputEnvironment({ item, params }: Unit): Environment {
  return {
    SPOTBATCH_ITEM: item === undefined ? undefined : checkFits(textOf(item), 'item'),
    SPOTBATCH_PARAMS: checkFits(JSON.stringify(params), 'params'),
  };
}
