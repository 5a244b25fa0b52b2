import { existsSync } from 'node:fs';
import { messageOf, SpotbatchError, taskName, validate } from '@spotbatch/protocol';
import type { Command } from '../programs/definition.ts';
import { importTaskFile } from './import-file.ts';
import { type PreparedTask, prepareTask } from './prepare.ts';

/** Where a worker's tasks come from. It crosses to the task thread, so it is plain data. */
export type TaskSource = ({ file: string } | { name: string; program: Command }) & {
  /** What programs print goes to standard error as it is, instead of to the log. */
  echo?: boolean;
};

const refuse = (message: string, cause?: unknown) => new SpotbatchError('invalid_input', message, { cause });

async function importTasks(file: string): Promise<unknown> {
  if (!existsSync(file)) throw refuse(`There is no task file ${file}. Give the path of a .ts, .js or .mjs file.`);
  const { exports } = await importTaskFile(file).catch((error) => {
    throw refuse(`Cannot load the task file ${file}: ${messageOf(error)}`, error);
  });
  return exports.default ?? exports;
}

async function entriesOf(file: string): Promise<[string, unknown][]> {
  const exported = await importTasks(file);
  const entries = typeof exported === 'object' && exported !== null ? Object.entries(exported) : [];
  if (entries.length === 0) {
    throw refuse(
      `${file} has no tasks. Its default export must map names to functions: export default { async resize(unit) {} }`,
    );
  }
  return entries;
}

export async function loadTasks(source: TaskSource): Promise<PreparedTask[]> {
  const entries = 'file' in source ? await entriesOf(source.file) : [[source.name, source.program]];
  return entries.map(([name, task]) => prepareTask(validate(taskName, name, 'task name'), task, source.echo));
}
