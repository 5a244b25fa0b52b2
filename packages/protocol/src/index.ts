export {
  type Checkpoint,
  type CostCurve,
  checkpoint,
  checkpointObjectName,
  checkpointsQuery,
  costCurve,
  type IntervalLoss,
  rollbackBody,
} from './checkpoints.ts';
export { formatDuration } from './duration.ts';
export { ERROR_STATUS, type ErrorCode, messageOf, SpotbatchError } from './errors.ts';
export { parseExactJson } from './exact-json.ts';
export { duration, exclusiveName, jobId, plainName, taskName, wholeNumber } from './fields.ts';
export {
  controlBody,
  type JobsQuery,
  jobQuery,
  jobsQuery,
  resultsQuery,
  retryBody,
  uploadQuery,
  urlNumber,
  widthBody,
} from './job-requests.ts';
export { type JobPlan, type JobSpec, jobFields, planJob, type Submission, submission } from './job-spec.ts';
export {
  type AttemptRecord,
  attemptRecord,
  type CheckpointPace,
  type FailureGroup,
  failureGroup,
  type JobStatus,
  jobStatus,
  type Page,
  type Period,
  type TaskError,
  taskError,
  type UnitDetail,
  type UnitProgress,
  type UnitResult,
  unitDetail,
  unitResult,
  type WorkerStatus,
  workerStatus,
} from './job-status.ts';
export {
  type AttemptSaves,
  attemptSaves,
  type JobSample,
  jobSample,
  type MapCell,
  mapQuery,
  type UnitMap,
  unitMap,
} from './job-views.ts';
export { encodeItem, encodeResult } from './json.ts';
export { formatBytes, LIMITS } from './limits.ts';
export type { PaceReport } from './pace-report.ts';
export {
  type BackfillRequest,
  backfillBody,
  type CheckedSchedule,
  type DismissRequest,
  dismissBody,
  type Overlap,
  type PreviewRequest,
  previewBody,
  type ScheduleSpec,
  scheduleFields,
  scheduleSpec,
  schedulesQuery,
  timelineQuery,
} from './schedule-spec.ts';
export {
  type BackfillPlan,
  type BackfillStatus,
  backfillPlan,
  type Gap,
  gap,
  type ScheduleStatus,
  type SkipCause,
  scheduleStatus,
  type TriggerRecord,
  triggerRecord,
} from './schedule-status.ts';
export {
  hasEnded,
  type JobState,
  type Outcome,
  type Reason,
  type UnitState,
} from './states.ts';
export {
  type AuditEntry,
  auditEntry,
  auditQuery,
  DEFAULT_TEAM,
  type Identity,
  identity,
  type NewToken,
  newToken,
  type TeamRules,
  type TeamSpec,
  type TeamStatus,
  type TokenSpec,
  type TokenStatus,
  teamSpec,
  teamStatus,
  tokenSpec,
  tokenStatus,
} from './teams.ts';
export { fieldsOf, validate } from './validate.ts';
export {
  EVENT_TYPES,
  type EventType,
  TROUBLE_EVENTS,
  type WebhookEvent,
  type WebhookSpec,
  type WebhookStatus,
  type WebhookTrial,
  type WebhookWithSecret,
  webhookSpec,
  webhookStatus,
  webhookTrial,
  webhookWithSecret,
} from './webhooks.ts';
