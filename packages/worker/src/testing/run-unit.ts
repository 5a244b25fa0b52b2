import type { Ending } from '@spotbatch/ledger';
import type { TaskError, UnitProgress } from '@spotbatch/protocol';
import type { Command } from '../programs/definition.ts';
import type { Task, TaskFunction } from '../tasks/definition.ts';
import { prepareTask } from '../tasks/prepare.ts';
import { InMemoryUnit, type UnitInput } from './in-memory-unit.ts';
import { ScriptedAttempt } from './scripted-attempt.ts';

/** Whatever a task file's default export may map a name to. */
export type AnyTask<Item, Params, Result> =
  | TaskFunction<Item, Params, Result>
  // biome-ignore lint/suspicious/noExplicitAny: what a schema turns the input into does not concern the caller
  | Task<any, any, Result, Item, Params>
  | Command<Item, Params>;

export interface UnitRun<Result = unknown> {
  outcome: Ending['outcome'];
  /** The task's result, after its passage through JSON. */
  result: Result | undefined;
  error: TaskError | undefined;
  /** What a failure would lead to, by the error and the task's `onError` rules. */
  action: 'retry' | 'retry-free' | 'fail-unit' | 'fail-job' | undefined;
  /** How often the task called `boundary` or `checkpoint`. */
  boundaries: number;
  progress: UnitProgress | undefined;
  /** The tail of a program's output. */
  output: string;
  logs: Record<string, unknown>[];
}

export const resultOf = (ending: Ending): unknown =>
  ending.outcome === 'succeeded' && ending.result !== undefined ? JSON.parse(ending.result) : undefined;

/** Runs one attempt as a worker would, with no Redis or store. A failure is an outcome, and is not thrown. */
export async function runUnit<Item, Params, Result>(
  task: AnyTask<Item, Params, Result>,
  input: NoInfer<UnitInput<Item, Params>> = {},
): Promise<UnitRun<Result>> {
  const inMemory = new InMemoryUnit(input);
  const watched = new ScriptedAttempt(prepareTask('test', task));
  const ending = await watched.runOn(inMemory);
  return {
    outcome: ending.outcome,
    result: resultOf(ending) as Result | undefined,
    error: ending.outcome === 'succeeded' ? undefined : ending.error,
    action: ending.outcome !== 'failed' ? undefined : ending.waivers ? 'retry-free' : ending.action,
    boundaries: watched.boundaries,
    progress: inMemory.progress,
    output: inMemory.output,
    logs: inMemory.logs,
  };
}
