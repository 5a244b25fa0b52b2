export { directory, type StateDirectory, type StateStream, stream } from '@spotbatch/checkpoint/attachments';
export { type Command, command } from './programs/definition.ts';
export {
  defineTask,
  type ErrorRule,
  PermanentError,
  type Task,
  type TaskFunction,
  type TaskOptions,
} from './tasks/definition.ts';
export type { Unit } from './tasks/unit.ts';
