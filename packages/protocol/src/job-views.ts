import { z } from 'zod';
import { urlNumber } from './job-requests.ts';
import { LIMITS } from './limits.ts';
import { fieldsOf } from './validate.ts';

const count = z.int();
const time = z.iso.datetime();

/** `GET /v1/jobs/ID/map`: the units from `from` up to `to`, which is left out. By default, all. */
export const mapQuery = fieldsOf({
  from: urlNumber(0, LIMITS.units).default(0),
  to: urlNumber(1, LIMITS.units).optional(),
});

export const mapCell = z.object({ succeeded: count, running: count, waiting: count, failed: count, pending: count });
export type MapCell = z.infer<typeof mapCell>;

/** A stretch of a job's units, in at most 1,000 cells of `cellSize` neighbours. The last cell may be smaller. */
export const unitMap = z.object({
  from: count,
  to: count,
  cellSize: count,
  /** False if `running`, `waiting` and `failed` are estimated in some cell. Their sum is always exact. */
  exact: z.boolean(),
  cells: z.array(mapCell),
});
export type UnitMap = z.infer<typeof unitMap>;

/** A job's counts at one time. An older sample stands for the whole span since the sample before it. */
export const jobSample = z.object({
  time,
  /** Live attempts: the mean over the span. */
  running: z.number(),
  leastRunning: count,
  width: count,
  succeeded: count,
  losses: count,
});
export type JobSample = z.infer<typeof jobSample>;

/** How many checkpoints one attempt committed, and when it committed the latest of them. */
export const attemptSaves = z.object({ attempt: count, count, times: z.array(time) });
export type AttemptSaves = z.infer<typeof attemptSaves>;
