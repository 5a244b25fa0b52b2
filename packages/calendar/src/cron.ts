import { Cron, CronPattern } from 'croner';
import type { Timetable } from './timetable.ts';
import { clockOf, DAY_MS } from './zone.ts';

/** `sloppyRanges` allows a start with a step, as in `0/15`. */
const RULES = { fixedTimeRule: 'no-wildcard', mode: '5-or-6-parts', sloppyRanges: true } as const;
const FULL_NAME =
  /\b((sun|mon|tues|wednes|thurs|fri|satur)day|january|february|march|april|june|july|august|september|october|november|december)/gi;

/** The cron library knows months and weekdays only by their first three letters. */
const abbreviate = (cron: string): string => cron.replace(FULL_NAME, (name) => name.slice(0, 3));

/** What is wrong with a cron expression, or undefined if nothing is. The text completes "cron is X, but". */
export function findCronFault(cron: string): string | undefined {
  const fields = cron.split(' ').filter(Boolean);
  const shape = 'five fields (minute, hour, day, month, weekday), or six with seconds first';
  if (!cron.startsWith('@') && fields.length !== 5 && fields.length !== 6) {
    return `must have ${shape}. It has ${fields.length}`;
  }
  // An AWS cron expression has a ? for its day or its weekday. Those fields stand where our hour and month do, so a ?
  // there shows that the expression came from AWS.
  if ([-5, -4, -2].some((at) => fields.at(at)?.includes('?')) || cron.startsWith('cron(')) {
    return `must have ${shape}, with ? only for the day or the weekday. If it comes from AWS, drop the year at its end, and write weekdays by name`;
  }
  try {
    new CronPattern(abbreviate(cron), undefined, RULES);
  } catch (error) {
    return `cannot be read: ${(error as Error).message.replace(/^CronPattern: /, '').replace(/\.$/, '')}`;
  }
  const fires = cronTimetable(cron, 'UTC').next(0) < Number.POSITIVE_INFINITY;
  return fires ? undefined : 'never fires: none of its months has such a day';
}

/** How many times the pattern fires from midnight up to and including `timeOfDay`. */
function rankInDay(pattern: CronPattern, timeOfDay: number): number {
  const seconds = Math.floor(timeOfDay / 1000);
  const below = (set: number[], end: number) => set.slice(0, end).filter(Boolean).length;
  const [hour, minute] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const perMinute = below(pattern.second, 60);
  const inMinute = pattern.minute[minute] ? below(pattern.second, (seconds % 60) + 1) : 0;
  const inHour = pattern.hour[hour] ? below(pattern.minute, minute) * perMinute + inMinute : 0;
  return below(pattern.hour, hour) * below(pattern.minute, 60) * perMinute + inHour;
}

export function cronTimetable(cron: string, timezone: string): Timetable {
  // A fixed offset spares the library its look-ups of the zone, which are most of its work.
  const times = new Cron(abbreviate(cron), { ...RULES, ...(timezone === 'UTC' ? { utcOffset: 0 } : { timezone }) });
  const pattern = new CronPattern(abbreviate(cron), undefined, RULES);
  const next = (time: number) => times.nextRun(new Date(time))?.getTime() ?? Number.POSITIVE_INFINITY;
  let clock: ReturnType<typeof clockOf> | undefined;

  /** Counts by arithmetic within each part of a day in which the zone's offset is constant, not trigger by trigger. */
  function count(after: number, upTo: number): number {
    clock ??= clockOf(timezone);
    let total = 0;
    for (let first = next(after); first <= upTo; ) {
      const timeOfDay = clock(first);
      // A change of the clocks can move a trigger onto a day that has no other triggers, so such a trigger is counted
      // alone.
      const wasMoved = (clock(first - 1000) + 1000) % DAY_MS !== timeOfDay;
      let seconds = wasMoved ? 0 : Math.floor(Math.min(DAY_MS - 1 - timeOfDay, upTo - first) / 1000);
      while (clock(first + seconds * 1000) !== timeOfDay + seconds * 1000) seconds >>= 1;
      total += 1 + rankInDay(pattern, timeOfDay + seconds * 1000) - rankInDay(pattern, timeOfDay);
      first = next(first + seconds * 1000);
    }
    return total;
  }

  return { next, count, previous: (time) => times.previousRuns(1, new Date(time))[0]?.getTime() ?? 0 };
}
