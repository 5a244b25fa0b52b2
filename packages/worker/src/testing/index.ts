export { type CheckOptions, type CheckReport, checkTask, type Finding, TaskCheckError } from './check-task.ts';
export { runUnit, type UnitRun } from './run-unit.ts';
export type { UnitInput } from './trial.ts';
