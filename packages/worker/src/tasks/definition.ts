import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Unit } from './unit.ts';

/** What to do about a failure. The first rule that matches applies, and with none the unit is retried. */
export interface ErrorRule {
  /** Matches an error's `code` or `name`. */
  codes?: string[];
  /** Matches a program's exit code. */
  exitCodes?: number[];
  action: 'retry' | 'retry-free' | 'fail-unit' | 'fail-job';
  /** For `retry-free`: how many such failures of one unit spend no budget. 10 by default. */
  times?: number;
}

export interface TaskOptions {
  /** How long after its worker's last sign of life an attempt counts as lost. `10s` by default. */
  lease?: string;
  /** How long an attempt gets to leave when its job is paused, narrowed or ended. `25s` by default. */
  stopTimeout?: string;
  /** A name that only one live job can hold, and which every job of this task takes. */
  exclusive?: string;
  onError?: ErrorRule[];
  checkpoint?: {
    /** Names the shape of the state. A checkpoint of another version fails the unit, unless `restore` migrates it. */
    version?: string | number;
    /** A fixed interval, in place of the one that tunes itself. */
    every?: string;
    /** Bounds on the interval that tunes itself. */
    min?: string;
    max?: string;
  };
}

// biome-ignore lint/suspicious/noExplicitAny: see Unit
export type TaskFunction<Item = any, Params = any, Result = unknown> = (
  unit: Unit<Item, Params>,
) => Result | Promise<Result>;

/** A schema is any Standard Schema: zod, Valibot, ArkType and others. The task gets its output. */
// biome-ignore lint/suspicious/noExplicitAny: see Unit
export interface Task<Item = any, Params = any, Result = unknown, ItemInput = Item, ParamsInput = Params>
  extends TaskOptions {
  run: TaskFunction<Item, Params, Result>;
  item?: StandardSchemaV1<ItemInput, Item>;
  params?: StandardSchemaV1<ParamsInput, Params>;
}

/** Gives a task its options, and its function the types of its schemas. */
// biome-ignore lint/suspicious/noExplicitAny: see Unit
export function defineTask<Item = any, Params = any, Result = unknown, ItemInput = Item, ParamsInput = Params>(
  task: Task<Item, Params, Result, ItemInput, ParamsInput>,
): Task<Item, Params, Result, ItemInput, ParamsInput> {
  return task;
}

/** Throw this when trying again cannot help. The unit fails for good, and with `failJob` so does the job. */
export class PermanentError extends Error {
  override readonly name = 'PermanentError';
  /** A field rather than the class is what the worker looks at, as a task may have its own copy of this module. */
  readonly spotbatchAction: 'fail-unit' | 'fail-job';

  constructor(message: string, options: ErrorOptions & { failJob?: boolean } = {}) {
    super(message, options);
    this.spotbatchAction = options.failJob ? 'fail-job' : 'fail-unit';
  }
}
