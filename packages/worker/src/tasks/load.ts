import { existsSync } from 'node:fs';
import { messageOf, SpotbatchError, taskName, validate } from '@spotbatch/protocol';
import type { Command } from '../programs/definition.ts';
import { importTaskFile } from './import-file.ts';
import type { BundleFolders } from './loader/bundle.ts';
import { type PreparedTask, prepareTask } from './prepare.ts';

/** Where a worker's tasks come from. */
export type TaskSource = ({ file: string } | { name: string; program: Command }) & {
  /** What programs print goes to standard error as it is, instead of to the log. */
  echo?: boolean;
};

export interface TaskFile {
  tasks: PreparedTask[];
  /** The source files that were read. */
  files: string[];
  setup: ((runner: { task: string; team: string }) => unknown) | undefined;
  teardown: (() => unknown) | undefined;
}

const refuse = (message: string, cause?: unknown) => new SpotbatchError('invalid_input', message, { cause });

export const loadTask = (name: string, definition: unknown, echo?: boolean): PreparedTask =>
  prepareTask(validate(taskName, name, 'task name'), definition, echo);

export async function loadTaskFile(
  file: string,
  { echo, ...folders }: { echo?: boolean } & BundleFolders = {},
): Promise<TaskFile> {
  if (!existsSync(file)) throw refuse(`There is no task file ${file}. Give the path of a .ts, .js or .mjs file.`);
  const { exports, files } = await importTaskFile(file, folders).catch((error) => {
    throw refuse(`Cannot load the task file ${file}: ${messageOf(error)}`, error);
  });
  const { default: exported, setup, teardown, ...named } = exports;
  const definitions = exported ?? named;
  const entries = typeof definitions === 'object' && definitions !== null ? Object.entries(definitions) : [];
  if (entries.length === 0) {
    throw refuse(
      `${file} has no tasks. Its default export must map names to functions: export default { async resize(unit) {} }`,
    );
  }
  // An export that is also among the tasks is a task, as every field of a CommonJS file's `module.exports` is.
  const hook = <Hook>(name: string, value: unknown): Hook | undefined => {
    if (value === undefined || entries.some((entry) => entry[1] === value)) return undefined;
    if (typeof value === 'function') return value as Hook;
    throw refuse(
      `${file} exports ${name}, which must be a function. Give it another name if it is not meant for spotbatch.`,
    );
  };
  const tasks = entries.map(([name, definition]) => loadTask(name, definition, echo));
  return { tasks, files, setup: hook('setup', setup), teardown: hook('teardown', teardown) };
}
