import { Cron } from 'croner';

export const DAY_MS = 86_400_000;

/** Gives the time of day on a zone's clocks, in milliseconds. It throws a RangeError for an unknown zone. */
export function clockOf(timeZone: string): (time: number) => number {
  if (timeZone === 'UTC') return (time) => time % DAY_MS;
  const format = new Intl.DateTimeFormat('en-GB', { timeZone, timeStyle: 'medium', hourCycle: 'h23' });
  return (time) =>
    format
      .format(time)
      .split(':')
      .reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1000;
}

/** An ISO time with a zone, or a date, which stands for the midnight that begins it in `timezone`. */
export function readTime(text: string, timezone: string): number {
  if (text.includes('T')) return Date.parse(text);
  return Number(new Cron(`${text}T00:00:00`, { timezone }).getOnce());
}
