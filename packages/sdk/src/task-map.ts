import type { JobSpec, JobStatus } from '@spotbatch/protocol';

/** What a task takes and gives. */
export interface TaskShape {
  item?: unknown;
  params?: unknown;
  result?: unknown;
}

/** Any task name, with any JSON. */
export type AnyTasks = Record<string, TaskShape>;

export type TaskName<Tasks> = keyof Tasks & string;

/** A task map holds shapes, or is `typeof` a task file's default export: functions, `defineTask` and `command` results. */
type ShapeOf<Task> = Task extends (unit: infer Unit) => infer Result
  ? { item: FieldOf<Unit, 'item'>; params: FieldOf<Unit, 'params'>; result: Awaited<Result> }
  : Task extends { run: infer Run }
    ? { [Field in keyof TaskShape]-?: InputOf<FieldOf<Task, Field>, FieldOf<ShapeOf<Run>, Field>> }
    : Task extends { program: string }
      ? { [Field in keyof TaskShape]-?: InputOf<FieldOf<Task, Field>, unknown> }
      : Task;

/** The submitter gives what a Standard Schema takes, which may differ from what the task then gets. */
type InputOf<Schema, Otherwise> =
  NonNullable<Schema> extends { '~standard': { types?: { input: infer Input } | undefined } } ? Input : Otherwise;

type FieldOf<Shape, Field extends string> = Field extends keyof Shape ? Shape[Field] : unknown;

export type ItemOf<Task> = FieldOf<ShapeOf<Task>, 'item'>;
export type ParamsOf<Task> = FieldOf<ShapeOf<Task>, 'params'>;
export type ResultOf<Task> = FieldOf<ShapeOf<Task>, 'result'>;

/** Text is iterable too, but its letters are not meant as items. */
export type Items<Item> = (Iterable<Item> | AsyncIterable<Item>) & object;

/** A spec without params gives the task `{}`. So `params` is optional exactly where the task's type accepts `{}`. */
type ParamsField<Params> = Record<never, never> extends Params ? { params?: Params } : { params: Params };

export type Spec<Tasks = AnyTasks, Name extends TaskName<Tasks> = TaskName<Tasks>> = Omit<
  JobSpec,
  'task' | 'items' | 'params'
> & { task: Name; items?: Items<ItemOf<Tasks[Name]>> | undefined } & ParamsField<ParamsOf<Tasks[Name]>>;

export type Job<Name extends string = string> = JobStatus & { task: Name };

/** A job's id, or its status, which also tells the compiler the task. */
export type JobRef<Name extends string = string> = string | { id: string; task: Name };

export const idOf = (job: JobRef): string => (typeof job === 'object' && job !== null ? job.id : job);
