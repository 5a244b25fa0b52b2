import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { TaskOptions } from '../tasks/definition.ts';

/** A task that is a program. It is plain data, apart from its schemas. */
export interface Command<Item = unknown, Params = unknown> extends TaskOptions {
  /** A name on the worker's PATH, or a path. No shell reads it. */
  program: string;
  /** Each stays one argument. `{}`, `{item.NAME}`, `{params.NAME}` and `{index}` are filled in for each unit. */
  args?: string[];
  /** The worker's own working directory by default. */
  cwd?: string;
  /** Variables added to those that the program inherits from the worker. `undefined` takes a variable out. */
  env?: Record<string, string | undefined>;
  /** The program saves and stops when asked to through SPOTBATCH_CONTROL. Giving `checkpoint` options implies this. */
  resumable?: boolean;
  /** Other checkpoint versions that the program can read. SPOTBATCH_RESTORED_VERSION says which it was given. */
  migrateFrom?: (string | number | null)[];
  /** Sent to the program's process group as soon as the attempt is told to stop. */
  stopSignal?: NodeJS.Signals;
  /** The program's standard output is the unit's result. */
  capture?: boolean;
  /** The program gets item and params as files in SPOTBATCH_CONTROL, since a variable holds at most 128 KiB. */
  inputFiles?: boolean;
  /** Lets a submitter's text begin an argument with `-`, where the program may take it for an option. */
  allowDashes?: boolean;
  item?: StandardSchemaV1<Item, unknown>;
  params?: StandardSchemaV1<Params, unknown>;
}

/** Makes a program a task. */
export function command<Item = unknown, Params = unknown>(definition: Command<Item, Params>): Command<Item, Params> {
  return definition;
}
