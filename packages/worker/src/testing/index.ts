export { type CheckOptions, type CheckReport, checkTask, type Finding, TaskCheckError } from './check-task.ts';
export type { UnitInput } from './in-memory-unit.ts';
export { runUnit, type UnitRun } from './run-unit.ts';
