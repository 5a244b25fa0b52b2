import { formatDuration } from '@spotbatch/protocol/duration';

export { plural } from '@spotbatch/protocol/wording';

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const SHARE = new Intl.NumberFormat('en-US', { style: 'percent', maximumSignificantDigits: 2 });

export const count = (number: number) => WHOLE.format(number);
export const shortCount = (number: number) => SHORT.format(number);
export const share = (fraction: number) => SHARE.format(fraction);
/** Rounded down, so that 100% means all. */
export const percentDone = (done: number, all: number) => `${Math.floor((100 * done) / all)}%`;

type Time = string | number;
export const msOf = (time: Time) => new Date(time).getTime();

const formatter = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat('en-US', { ...options, hourCycle: 'h23' });
  return (time: Time) => format.format(msOf(time));
};
const MINUTE = { hour: '2-digit', minute: '2-digit' } as const;
const DAY = { month: 'short', day: 'numeric' } as const;

export const clockTime = formatter({ ...MINUTE, second: '2-digit' });
export const dayAndMinute = formatter({ ...DAY, ...MINUTE });
export const dayAndTime = formatter({ ...DAY, ...MINUTE, second: '2-digit' });

/** Never negative, although this browser's clock may be behind Redis's. With no end, it is until now. */
export const timeBetween = (start: Time, end: Time | null) =>
  formatDuration(Math.max(0, msOf(end ?? Date.now()) - msOf(start)));

export function fromNow(time: Time): string {
  const ms = Math.round((msOf(time) - Date.now()) / 1000) * 1000;
  if (ms === 0) return 'just now';
  return ms > 0 ? `in ${formatDuration(ms)}` : `${formatDuration(-ms)} ago`;
}

export const describePeriod = ({ start, end }: { start: string; end: string }) =>
  `${dayAndTime(start)} to ${dayAndTime(end)}`;
