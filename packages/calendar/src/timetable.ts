/** When a schedule triggers. All times in this package are milliseconds since 1970, and triggers are whole seconds. */
export type Timing = ({ cron: string; timezone: string } | { everyMs: number }) & {
  /** No trigger comes before this time. An interval is counted from it, or from 1970 if it is absent. */
  startAt?: number | undefined;
  /** No trigger comes after this. */
  endAt?: number | undefined;
};

/** The triggers of a cron expression or an interval. The timing's `startAt` and `endAt` do not limit them. */
export interface Timetable {
  /** The first trigger after `time`, or Infinity. */
  next(time: number): number;
  /** The last trigger before `time`. */
  previous(time: number): number;
  /** The number of triggers in (after, upTo]. Its cost grows with the days between them, not with the triggers. */
  count(after: number, upTo: number): number;
}

export function intervalTimetable(everyMs: number, anchor: number): Timetable {
  const rank = (time: number) => Math.floor((time - anchor) / everyMs);
  return {
    next: (time) => anchor + (rank(time) + 1) * everyMs,
    previous: (time) => anchor + rank(time - 1) * everyMs,
    count: (after, upTo) => Math.max(0, rank(upTo) - rank(after)),
  };
}
