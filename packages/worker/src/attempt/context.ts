import type { Store, ThreadLink } from '@spotbatch/checkpoint';
import type { Logger } from '@spotbatch/runtime';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { AttemptReport, FleetFacts, JobDescription } from '../runners/protocol.ts';
import type { TaskFunction } from '../tasks/definition.ts';

/** What a runner needs of a task. Durations are milliseconds. */
export interface RunnableTask {
  name: string;
  run: TaskFunction;
  item?: StandardSchemaV1 | undefined;
  params?: StandardSchemaV1 | undefined;
  stopTimeout: number;
  /** Set where `run` runs a program. */
  program?: object | undefined;
  checkpoint: {
    version?: string | number | undefined;
    every?: number | undefined;
    min?: number | undefined;
    max?: number | undefined;
  };
}

/** What the attempts of one job on one runner share. */
export interface AttemptContext {
  readonly job: JobDescription;
  readonly task: RunnableTask;
  readonly store: Store | undefined;
  readonly scratchDir: string | undefined;
  facts(): FleetFacts;
  log(): Logger;
  /** When the processes of an attempt's program are to be suspended. */
  runUntil(id: number): number;
  report(report: AttemptReport): void;
  /** Asks the dispatcher for something on an attempt's behalf. */
  call(id: number, method: string, args: unknown[]): Promise<unknown>;
  /** The transfer thread's own way to the dispatcher. A runner whose event loop is never blocked needs none. */
  readonly threadLink?: Omit<ThreadLink, 'argument'> | undefined;
  /** An attempt's ending does not wait for this work, so a slow disk cannot change it. The runner's end does. */
  tidyWith(work: Promise<unknown>): void;
}
