export { eventBody } from './events/events.ts';
export type { Delivery } from './events/webhooks.ts';
export type { Intent, JobFilter } from './jobs/catalog.ts';
export type { Origin } from './jobs/job-fields.ts';
export type { AdmissionDecision, Control } from './jobs/jobs.ts';
export type { ObservedJob } from './jobs/links.ts';
export { bareName, declaredNames, type HeldName, teamName } from './jobs/names.ts';
export { currentScriptError } from './jobs/script-errors.ts';
export { type JobGeneration, type NewJob, noSuchJob, type StoredJob } from './jobs/stored-job.ts';
export { isSameJson } from './jobs/uploads.ts';
export { entryOf, type JobIncarnation, type JobRef, keyPatternOf, parseEntry, pathOf } from './keys.ts';
export { Ledger } from './ledger.ts';
export type { LiveJob } from './queries/live-jobs.ts';
export { parseReport } from './queries/records.ts';
export { examineRedis } from './redis/examine.ts';
export { type ScheduleRef, schedulePath } from './schedules/keys.ts';
export { noSuchSchedule } from './schedules/schedules.ts';
export type {
  Backfill,
  CutShortBy,
  Era,
  Grid,
  JobTemplate,
  Rules,
  Run,
  ScheduleChanges,
  ScheduleSnapshot,
  ScheduleState,
  ScheduleSummary,
  StoredGap,
  Trigger,
} from './schedules/stored-schedule.ts';
export type { Slot, SlotOwner } from './slots/slot.ts';
export type { SlotSource } from './slots/slot-source.ts';
export type { Change } from './teams/audit-log.ts';
export type { ShareAnswer, SharePurpose } from './teams/shares.ts';
export type { TeamDeletion } from './teams/teams.ts';
export type { Ending } from './workers/ending.ts';
export { WORKER_BEAT_MS, type WorkerReport } from './workers/fleet.ts';
export type { Advance, Claimed, Fenced, JobDefinition, Lease, Step } from './workers/step.ts';
export { LEASE_CAPACITY, type Renewal } from './workers/workers.ts';
