export {
  defineTask,
  directory,
  type ErrorRule,
  PermanentError,
  type StateDirectory,
  type StateStream,
  stream,
  type Task,
  type TaskFunction,
  type TaskOptions,
  type Unit,
} from '@spotbatch/worker/task';
