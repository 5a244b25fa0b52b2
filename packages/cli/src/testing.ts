export {
  type CheckOptions,
  type CheckReport,
  checkTask,
  type Finding,
  runUnit,
  TaskCheckError,
  type UnitInput,
  type UnitRun,
} from '@spotbatch/worker/testing';
