export { LEASE_CAPACITY, type Renewal } from './attempts/attempts.ts';
export type { Ending } from './attempts/ending.ts';
export type { Advance, Brief, Claimed, Fenced, Lease, Step } from './attempts/step.ts';
export { eventBody } from './events/events.ts';
export type { Delivery } from './events/webhooks.ts';
export { WORKER_BEAT_MS, type WorkerReport } from './fleet/fleet.ts';
export type { Control } from './jobs/control.ts';
export type { StoredJob } from './jobs/stored-job.ts';
export type { NewJob } from './jobs/submit.ts';
export { type JobRef, pathOf } from './keys.ts';
export { Ledger } from './ledger.ts';
export type { LiveJob } from './queries/census.ts';
export { examineRedis } from './redis/examine.ts';
export type { Draft } from './schedules/draft.ts';
export { runId, type ScheduleRef } from './schedules/keys.ts';
export type { Advanced } from './schedules/runs.ts';
export type { ScheduleCall } from './schedules/schedules.ts';
export type { Scheduling } from './schedules/scheduling.ts';
export {
  findBackfillRival,
  findRival,
  isPaused,
  type JobTemplate,
  mostLive,
  NEVER,
  nextTrigger,
  type Run,
  type ScheduleState,
  type Trigger,
} from './schedules/state.ts';
export { findConcerns, measure, type Summary } from './schedules/status.ts';
export type { Slot, SlotOwner } from './slots/slot.ts';
export type { SlotSource } from './slots/slot-source.ts';
export type { Change } from './teams/audit.ts';
export type { DeletedTeam } from './teams/deleted-team.ts';
export { allowsTask, checkTask } from './teams/rules.ts';
