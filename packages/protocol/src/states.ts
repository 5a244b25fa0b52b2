export const JOB_STATES = ['pending', 'running', 'paused', 'stopping', 'finished', 'failed', 'cancelled'] as const;
export type JobState = (typeof JOB_STATES)[number];

export function hasEnded(state: JobState): boolean {
  return state === 'finished' || state === 'failed' || state === 'cancelled';
}

/** A `pending` unit has never been tried. A `waiting` unit has, and will run again if the job goes on. */
export const UNIT_STATES = ['pending', 'waiting', 'running', 'succeeded', 'failed'] as const;
export type UnitState = (typeof UNIT_STATES)[number];

export const OUTCOMES = ['succeeded', 'failed', 'interrupted', 'lost'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Why a job failed or was cancelled. */
export const REASONS = [
  'retry_budget_spent',
  'too_many_failed_units',
  'units_failed',
  'failed_by_task',
  'deadline_passed',
  'dependency_failed',
  'exclusive_held',
  'over_cap',
  'task_not_allowed',
  'cancelled',
] as const;
export type Reason = (typeof REASONS)[number];

/** Why a live job is short of its width. */
export const WAIT_CAUSES = ['no_worker', 'no_capacity', 'backoff', 'after', 'exclusive', 'team_cap', 'error'] as const;
