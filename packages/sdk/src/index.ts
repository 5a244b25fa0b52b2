export type {
  AttemptRecord,
  AttemptSaves,
  AuditEntry,
  BackfillPlan,
  BackfillRequest,
  BackfillStatus,
  Checkpoint,
  CheckpointPace,
  CostCurve,
  DismissRequest,
  EventType,
  FailureGroup,
  Gap,
  Identity,
  IntervalLoss,
  JobSample,
  JobState,
  JobStatus,
  MapCell,
  NewToken,
  Page,
  PreviewRequest,
  ScheduleStatus,
  TaskError,
  TeamSpec,
  TeamStatus,
  TokenSpec,
  TokenStatus,
  TriggerRecord,
  UnitDetail,
  UnitMap,
  UnitResult,
  UnitState,
  WebhookEvent,
  WebhookSpec,
  WebhookStatus,
  WebhookTrial,
  WebhookWithSecret,
  WorkerStatus,
} from '@spotbatch/protocol';
export { type ErrorCode, type Problem, SpotbatchError } from '@spotbatch/protocol/errors';
export { hasEnded } from '@spotbatch/protocol/states';
export type { Audit, AuditFilter, Teams, Webhooks } from './admin.ts';
export type { CheckpointPageOptions, Checkpoints } from './checkpoints.ts';
export {
  type ControlOptions,
  type JobFilter,
  type ResultsOptions,
  type RetryOptions,
  Spotbatch,
  type WatchOptions,
} from './client.ts';
export type { PageOptions, Schedule } from './schedules.ts';
export { type CallOptions, type ClientOptions, DEFAULT_URL } from './settings.ts';
export type { Submitted } from './submit-all.ts';
export type { AnyTasks, ItemOf, Items, Job, JobRef, ParamsOf, ResultOf, Spec, TaskShape } from './task-map.ts';
export type { MapOptions, Views } from './views.ts';
