export {
  defineTask,
  directory,
  type StateDirectory,
  type StateStream,
  stream,
  type ErrorRule,
  PermanentError,
  type Task,
  type TaskFunction,
  type TaskOptions,
  type Unit,
} from '@spotbatch/worker/task';
