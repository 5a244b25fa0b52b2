import { createHash } from 'node:crypto';
import { LONGEST_DURATION_MS, parseDuration } from '@spotbatch/protocol/duration';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { cronTimetable, findCronFault } from './cron.ts';
import { isoOf } from './spans.ts';
import { intervalTimetable, type Timetable, type Timing } from './timetable.ts';
import { clockOf, readTime } from './zone.ts';

const MOST_CACHED = 2000;
const cachedTimetables = new Map<string, Timetable>();

export function timetableOf(timing: Timing): Timetable {
  if ('everyMs' in timing) return intervalTimetable(timing.everyMs, timing.startAt ?? 0);
  const key = `${timing.timezone} ${timing.cron}`;
  if (cachedTimetables.size >= MOST_CACHED) cachedTimetables.clear();
  const timetable = cachedTimetables.get(key) ?? cronTimetable(timing.cron, timing.timezone);
  cachedTimetables.set(key, timetable);
  return timetable;
}

function refuse(field: string, value: unknown, rule: string): never {
  const message = `is ${JSON.stringify(value)}, but ${rule}`;
  throw new SpotbatchError('invalid_input', `Invalid schedule: ${field} ${message}.`, {
    problems: [{ field, message }],
  });
}

/** The fields of a schedule that say when it triggers: either `cron`, or `every` in milliseconds. */
interface TimingFields {
  cron?: string | undefined;
  every?: number | undefined;
  timezone?: string | undefined;
  startAt?: string | undefined;
  endAt?: string | undefined;
}

/** `@every 90m` is another spelling of `every: 90m`. */
function readCron(written: string, timezone: string): Timing {
  const cron = written.trim().replace(/\s+/g, ' ');
  const [, interval] = /^@every\b ?(.*)/i.exec(cron) ?? [];
  if (interval === undefined) {
    const fault = findCronFault(cron);
    return fault ? refuse('cron', cron, fault) : { cron, timezone };
  }
  const everyMs = parseDuration(interval);
  if (everyMs && everyMs % 1000 === 0 && everyMs <= LONGEST_DURATION_MS) return { everyMs };
  return refuse('cron', cron, 'must give whole seconds from 1s to 3650d, with a unit, as in @every 1h30m');
}

/**
 * Turns a schedule's fields into a timing. Throws an error that names the field if one is invalid, or if the timing
 * would never trigger.
 */
export function readTiming(fields: TimingFields): Timing {
  const { every, timezone = 'UTC' } = fields;
  try {
    clockOf(timezone);
  } catch {
    refuse('timezone', timezone, 'must be a zone of the IANA database, such as Europe/Berlin or UTC');
  }
  const timing: Timing = every === undefined ? readCron(fields.cron ?? '', timezone) : { everyMs: every };
  if (fields.startAt) timing.startAt = Math.ceil(readTime(fields.startAt, timezone) / 1000) * 1000;
  if (fields.endAt) timing.endAt = readTime(fields.endAt, timezone);
  if (preview(timing, 0, 1).length === 0) refuse('endAt', fields.endAt, 'must not come before the first trigger');
  return timing;
}

/** The first `count` triggers after `time`, or as many as come before the end. */
export function preview(timing: Timing, time: number, count: number): number[] {
  const { next } = timetableOf(timing);
  const triggers: number[] = [];
  let at = Math.max(time, (timing.startAt ?? 0) - 1);
  while (triggers.length < count) {
    at = next(at);
    if (at > (timing.endAt ?? Number.MAX_SAFE_INTEGER)) break;
    triggers.push(at);
  }
  return triggers;
}

/** The triggers that these fields give, as ISO instants. */
export function previewTriggers(fields: TimingFields & { after?: string | undefined; count: number }): string[] {
  const timing = readTiming(fields);
  const after = fields.after ? readTime(fields.after, fields.timezone ?? 'UTC') : Date.now();
  return preview(timing, after, fields.count).map(isoOf);
}

/**
 * The shortest time between two triggers: a run that takes less never meets the next trigger. Changes of the clocks are
 * left out.
 */
export function shortestInterval(timing: Timing, time: number): number {
  if ('everyMs' in timing) return timing.everyMs;
  const triggers = preview({ cron: timing.cron, timezone: 'UTC' }, time, 64);
  return Math.min(...triggers.slice(1).map((trigger, at) => trigger - (triggers[at] as number)));
}

/** A delay below `jitterMs` that is always the same for one name, so that runs stay a whole interval apart. */
export const jitterOf = (name: string, jitterMs: number): number =>
  jitterMs && createHash('sha256').update(name).digest().readUIntBE(0, 6) % jitterMs;
